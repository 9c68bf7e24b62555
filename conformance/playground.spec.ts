import { readdirSync, readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { expect } from "@playwright/test";
import { apps, button, expectInView, messages, openView, phase, test, viewIn } from "./support/playground";
import { remount } from "./support/remounts";
import { THOROUGH_ONLY } from "./support/thorough";
import { check, SPECIMENS, stdio } from "./support/viewlab";

test("draws a diagram while it streams, with no request beyond the site", async ({ page, site }) => {
  const stray = [];
  page.on("request", (request) => request.url().startsWith(site) || stray.push(request.url()));
  page.on("pageerror", (error) => stray.push(error));
  await page.goto(site);

  await expect(viewIn(page).locator("#scene > svg")).toBeVisible();
  await expect(phase(page)).toHaveText("Streaming arguments");
  await expect(messages(page)).toContainText("ui/notifications/tool-input-partial");
  await page.getByLabel("Speed").selectOption("4×");
  await expect(phase(page)).toHaveText("Done");
  await expect(messages(page)).toContainText("reply · tools/call");
  await messages(page).getByLabel("Search messages").fill("blocked by the policy");
  await expect(messages(page)).toContainText("No message matches.");
  expect(stray).toEqual([]);
});

test("pauses, steps, changes the theme, cancels, tears down and replays", async ({ page, site }) => {
  await page.goto(site);
  await button(page, "Pause").click();
  const played = async () => parseInt(await page.getByTitle("Deltas played").textContent());
  const before = await played();
  await button(page, "Step").click();
  await button(page, "Step").click();
  await expect.poll(played).toBe(before + 2);

  await button(page, "Dark theme").click();
  await expect(viewIn(page).locator("html")).toHaveAttribute("data-theme", "dark");
  await expect(page.locator("body")).toHaveCSS("background-color", "rgb(18, 19, 23)");
  await button(page, "Cancel").click();
  await expectInView(page, "Cancelled.");
  await button(page, "Tear down").click();
  await expect(messages(page)).toContainText("reply · ui/resource-teardown");
  await expect(page.getByTitle("MCP App View")).toHaveCount(0);

  await button(page, "Replay").click();
  await expect(phase(page)).toHaveText("Streaming arguments");
});

test("the example menu plays another recording, and one that was cut off keeps its picture", async ({
  page,
  site,
}) => {
  await page.goto(site);
  await expect(apps(page)).toHaveValue("mermaid/flowchart");
  await page.getByLabel("Speed").selectOption("4×");
  await apps(page).selectOption("Mermaid: cut off");
  await expectInView(page, "Cancelled.");
  await expect(viewIn(page).locator("#scene")).toContainText("Cause found?");
  await expect(viewIn(page).getByRole("alert")).toBeHidden();
});

for (const [target, details] of [
  [`${SPECIMENS}/broken/size/matches-content.html`, {}],
  [`${SPECIMENS}/broken/runtime/no-errors.html`, THOROUGH_ONLY],
]) {
  test(`gives the same verdicts as the command for ${target}`, details, async ({ page, site }) => {
    const { report, code } = await check(target);
    const { results } = report;
    const source = { kind: "html", name: target.split("/").at(-1), html: readFileSync(target, "utf8") };
    await openView(page, site, "", { source });
    await button(page, "Run checks").click();

    const checks = page.getByRole("region", { name: "Checks" });
    const marks = checks.getByRole("table").getByRole("img");
    await expect(marks).toHaveCount(results.length, { timeout: 90_000 });
    expect(await marks.evaluateAll((all) => all.map(({ ariaLabel }) => ariaLabel))).toEqual(
      results.map(({ outcome, level }) => (outcome === "fail" ? level : outcome)),
    );
    await expect(checks.getByRole("status")).toContainText(["Passed", "Failed", "Could not tell"][code]);
    // The call has no arguments, so nothing was streamed.
    await expect(checks.getByRole("row", { name: "partials/no-errors" })).toContainText("was not exercised");
    for (const { message } of results.flatMap(({ findings, causedBy }) => (causedBy ? [] : findings)))
      await expect(checks).toContainText(message);
  });
}

// mermaid-rules.spec.ts holds the command to the same.
test("finds no fault in the Mermaid app", THOROUGH_ONLY, async ({ page, site }) => {
  test.slow();
  await page.goto(site);
  await button(page, "Run checks").click();
  await expect(page.getByRole("region", { name: "Checks" }).getByRole("status")).toHaveText(
    /^Passed: \d+ passed, \d+ inapplicable$/,
    { timeout: 110_000 },
  );
});

test("viewlab open plays a stdio server, and asks before each call", async ({ page, server, served }) => {
  await page.goto(await served(...stdio(server({ tool: { annotations: {} } }))));
  await page.getByLabel("Speed").selectOption("4×");
  await expect(page.getByRole("dialog")).toContainText("Call show-list?");
  await button(page, "Call it").click();
  await expectInView(page, "Done.");

  await button(page, "Replay").click();
  await button(page, "Always, on this server").click();
  await expect(phase(page)).toHaveText("Done");
  await remount(page, 1);
});

test("loads at most 280 kB of gzipped JavaScript before the first drawn frame", async ({ page, site }) => {
  const paths = new Set();
  page.on("request", (request) => paths.add(request.url().slice(site.length)));
  await page.goto(site);
  await expect(viewIn(page).locator("#scene > svg")).toBeVisible();
  // The sandbox's page is little but script.
  const scripts = [...paths].filter((path) => /^assets\/.*\.(js|html)$/.test(path));
  const sizes = scripts.map((path) => gzipSync(readFileSync(`dist/site/${path}`)).length);
  expect(sizes.length).toBeGreaterThan(2);
  expect(sizes.reduce((sum, size) => sum + size)).toBeLessThanOrEqual(280_000);
});

test("a View cannot read the page's storage, and the sandbox refuses to run with an origin", async ({
  page,
  site,
}) => {
  await page.goto(site);
  await page.evaluate(() => localStorage.setItem("key", "s3cret"));
  await expect(viewIn(page).locator("#scene > svg")).toBeVisible();
  const seen = await viewIn(page)
    .locator("body")
    .evaluate(() => [origin, localStorage.getItem("key")]);
  expect(seen).toEqual(["null", null]);

  const refusal = page.waitForEvent("pageerror");
  await page.goto(
    `${site}assets/${readdirSync("dist/site/assets").find((name) => name.startsWith("sandbox"))}`,
  );
  expect((await refusal).message).toContain("only in a sandboxed frame");
});
