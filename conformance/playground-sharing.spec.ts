// Findings, and what leaves or enters the page: links, Traces and Reports.
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { resolve } from "node:path";
import { expect } from "@playwright/test";
import {
  button,
  detail,
  downloadBy,
  expectInView,
  linkTo,
  openFile,
  openView,
  phase,
  PLAIN_VIEW,
  playPicnic,
  stage,
  stillIn,
  test,
  turnTo,
  viewIn,
} from "./support/playground";
import { SPECIMEN_DATA, SPECIMENS, viewlab } from "./support/viewlab";

const BROKEN = `${SPECIMENS}/broken/partials/converges.html`;
const checks = (page) => page.getByRole("region", { name: "Checks" });
const picture = (page, title) => page.getByTitle(title).contentFrame().locator("body");

test("a Report from the command opens at its finding, with both pictures and the rule's page", async ({
  page,
  site,
  served,
}, testInfo) => {
  const path = testInfo.outputPath("report.json");
  const options = ["--rule", "partials/converges", "--host", "spec,claude", "--reporter", `json=${path}`];
  await viewlab("check", BROKEN, ...SPECIMEN_DATA, ...options);
  await playPicnic(page, site);
  await openFile(page, "report.json", readFileSync(path));

  await expect(picture(page, /^Expected/)).toHaveText("Bread, Lemonade, Blanket");
  await expect(picture(page, /^Found/)).toHaveText("Bread, Lemonade");
  await expect(checks(page).getByRole("columnheader")).toHaveText(["Rule", "spec", "claude"]);
  const lessonLink = checks(page).getByRole("link", { name: "of the tutorial" });
  await expect(lessonLink).toHaveAttribute("href", "tutorial.html#races");
  await checks(page).getByRole("button", { name: "partials/converges" }).first().click();
  await expect(checks(page).getByRole("heading", { name: "How it is checked" })).toBeVisible();
  await expect(lessonLink).toHaveAttribute("href", "tutorial.html#races");
  await page.getByRole("slider", { name: "Timeline" }).press("Home");
  await expect(stage(page)).not.toContainText("it ends up showing something different");
  await button(page, "Compare the snapshots").click();
  await expect(stage(page)).toContainText("it ends up showing something different");

  await button(page, "Share").click();
  const exported = await downloadBy(page, () => button(page, "Export Report").click());
  const report = JSON.parse(readFileSync(path, "utf8"));
  expect(JSON.parse(exported.text)).toEqual(report);

  await page.goto(await served(report.results[0].findings[0].traceFile));
  await expect(stage(page)).toContainText("it ends up showing something different");
  await expect(stillIn(page).locator("body")).toHaveText("Bread, Lemonade");
});

test("a file that is opened while the example loads stays on the stage", async ({ page, site }) => {
  await playPicnic(page, site);
  await button(page, "Share").click();
  const trace = await downloadBy(page, () => button(page, "Export Trace").click());

  const other = await page.context().browser().newPage();
  const held = new Promise((resolve) => other.route(/mermaid.*\.html$/, resolve, { times: 1 }));
  await other.goto(site);
  const route = await held;
  await openFile(other, trace.name, trace.text);
  await expect(stillIn(other).getByText("Picnic")).toBeVisible();
  await Promise.all([other.waitForEvent("requestfinished"), route.continue()]);
  // Nothing happens when the example has arrived, so there is nothing to wait for.
  await other.waitForTimeout(1000);
  await expect(stillIn(other).getByText("Picnic")).toBeVisible();
  await other.close();
});

test("checks can be stopped", async ({ page, site }) => {
  await playPicnic(page, site);
  await button(page, "Run checks").click();
  await expect(checks(page)).toContainText("show under spec: playing");
  await button(page, "Stop").click();
  await expect(checks(page).getByRole("alert")).toHaveText("The checks were stopped.");
  await expect(phase(page)).toHaveText("Done");
});

test("a link carries the set-up, an exported Trace opens, and the CI command runs", async ({
  page,
  site,
  browser,
}, testInfo) => {
  const title = "it's $(touch pwned) `x`";
  await openView(page, site, PLAIN_VIEW, { choices: { arguments: { title } } });
  await expectInView(page, "Done.");
  await turnTo(page, "Host");
  await page.getByLabel("Locale").selectOption("ja-JP");
  await button(page, "Share").click();
  const link = await page.getByLabel("Link").inputValue();
  const command = await page.getByLabel("CI command").inputValue();
  const trace = await downloadBy(page, () => button(page, "Export Trace").click());

  expect(await downloadBy(page, () => button(page, "Its View").click())).toEqual({
    name: "show.html",
    text: PLAIN_VIEW,
  });

  const words = execFileSync("sh", ["-c", command.replace("npx --no-install", "printf '%s\\n'")], {
    cwd: resolve(testInfo.outputPath()),
  });
  expect(String(words).split("\n")).toEqual([
    "viewlab",
    "check",
    "show.html",
    "--args",
    JSON.stringify({ title }),
    "",
  ]);

  const other = await browser.newPage();
  await other.goto(link);
  await expect(other.getByRole("dialog")).toContainText("Run the View in this link?");
  await expect(other.locator("iframe")).toHaveCount(0);
  await button(other, "Run it").click();
  await expect(viewIn(other).getByText(title)).toBeVisible();
  await turnTo(other, "Host");
  await expect(other.getByLabel("Locale")).toHaveValue("ja-JP");
  await openFile(other, trace.name, trace.text);
  await expect(stillIn(other).getByText(title)).toBeVisible();
  await other.close();
});

test("a stranger's link or Trace runs nothing and fetches nothing", async ({ page, site, listen }) => {
  const hits = [];
  const origin = await listen((request, response) => (hits.push(request.url), response.writeHead(404).end()));
  await page.goto(linkTo(site, { source: { kind: "url", url: `${origin}/link` } }));
  await button(page, "Not now").click();

  const attack = `top.pwned = 1; fetch('${origin}/script')`;
  const parts = `<script>${attack}</script><img src="${origin}/img" onerror="${attack}">
    <link rel=stylesheet href="${origin}/css"><link rel=prefetch href="${origin}/prefetch">
    <meta http-equiv=refresh content="0;${origin}/refresh"><iframe src="${origin}/frame"></iframe>
    <video src="${origin}/video" poster="${origin}/poster"></video><object data="${origin}/object"></object>
    <a href="${origin}/a" ping="${origin}/ping">Link</a><a href="javascript:${attack}" target=_top>Script</a>
    <form action="${origin}/form"><button>Send</button></form><p style="background: url(${origin}/style)">Styled</p>
    <svg onload="${attack}"><image href="${origin}/svg"/><a xlink:href="${origin}/xlink"><text y=20>Drawn</text></a></svg>`;
  const html = `${parts}<div><template shadowrootmode=closed>${parts}</template></div>`;
  const sizes = { width: 600, height: 900, contentHeight: 900, colorScheme: "light" };
  const events = [
    {
      kind: "snapshot",
      html,
      newSheets: [`@import "${origin}/import";`],
      sheets: [0],
      first: true,
      ...sizes,
    },
    { kind: "message", from: "view", to: "host", message: { method: parts, params: { [parts]: parts } } },
  ].map((event, index) => ({ ...event, index, atMs: 0, viewMs: 0 }));
  const findings = [{ rule: parts, level: "error", message: "Found", event: 1 }];
  await openFile(
    page,
    "a.json",
    JSON.stringify({ version: 1, scenario: parts, tool: parts, events, findings }),
  );

  await expect(detail(page)).toContainText("<script>");
  for (const text of ["Link", "Script", "Send", "Drawn"])
    for (const control of await stillIn(page).getByText(text, { exact: true }).all())
      await control.dispatchEvent("click");
  await expect(stillIn(page).getByText("Styled")).toHaveCount(2);
  // By the time that this one has arrived, so would the others have.
  await page.evaluate((url) => fetch(url, { mode: "no-cors" }), `${origin}/control`);
  expect([hits, await page.evaluate(() => window.pwned)]).toEqual([["/control"], undefined]);
});

test("says what is wrong with a damaged link or file", async ({ page, site, write }) => {
  await page.goto(linkTo(site, { source: { kind: "example", name: "mermaid" } }).slice(0, -9));
  await expect(stage(page).getByRole("alert")).toHaveText("This link is damaged. Was it cut short?");
  await page.goto(
    linkTo(site, { source: { kind: "html", name: "big.html", html: " ".repeat(17 * 2 ** 20) } }),
  );
  await expect(stage(page).getByRole("alert")).toContainText("too large for a link");

  const damaged = '{"version":1,"scenario":"a","events":[{"kind":"delta"}]}';
  await openFile(page, "a.json", damaged);
  await expect(page.getByRole("dialog").getByRole("alert")).toContainText(
    "a.json: This Trace is damaged at events.0.index",
  );
  const { stderr, code } = await viewlab("open", write("a.json", damaged));
  expect([stderr, code]).toEqual([expect.stringContaining("This Trace is damaged"), 2]);
});
