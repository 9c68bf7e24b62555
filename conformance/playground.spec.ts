import { readdirSync } from "node:fs";
import { expect } from "@playwright/test";
import { button, messages, phase, test, viewIn } from "./support/playground";
import { check, SPECIMENS, start, stdio } from "./support/viewlab";
import { worstFirst } from "../src/report/report";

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
  expect(stray).toEqual([]);
});

test("pauses, steps, changes the theme, cancels, tears down and replays", async ({ page, site }) => {
  await page.goto(site);
  await button(page, "Pause").click();
  const played = async () => Number(await page.getByLabel("Deltas played").getAttribute("value"));
  const before = await played();
  await button(page, "Step").click();
  await button(page, "Step").click();
  await expect.poll(played).toBe(before + 2);

  await button(page, "Dark theme").click();
  await expect(viewIn(page).locator("html")).toHaveAttribute("data-theme", "dark");
  await expect(page.locator("body")).toHaveCSS("background-color", "rgb(18, 19, 23)");
  await button(page, "Cancel").click();
  await expect(viewIn(page).getByText("Cancelled.")).toBeVisible();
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
  await expect(page.getByLabel("Example")).toHaveValue("mermaid/flowchart");
  await page.getByLabel("Speed").selectOption("4×");
  await page.getByLabel("Example").selectOption("Mermaid: cut off");
  await expect(viewIn(page).getByText("Cancelled.")).toBeVisible();
  await expect(viewIn(page).locator("#scene")).toContainText("Cause found?");
  await expect(viewIn(page).getByRole("alert")).toBeHidden();
});

for (const target of [
  "example:mermaid",
  `${SPECIMENS}/broken/size/settles.html`,
  `${SPECIMENS}/broken/runtime/no-errors.html`,
]) {
  test(`gives the same verdicts as the command for ${target}`, async ({ page, site }) => {
    const results = worstFirst((await check(target)).report.results);
    await page.goto(site);
    await button(page, "Pause").click();
    if (target.endsWith(".html")) {
      await page.locator("input[type=file]").setInputFiles(target);
      await expect(page.getByRole("region", { name: "Stage" })).toContainText(results[0].tool);
    }
    await button(page, "Run checks").click();

    const rows = page.getByRole("region", { name: "Checks" }).getByRole("listitem");
    await expect(rows).toHaveCount(results.length, { timeout: 60_000 });
    await expect(rows.locator("code")).toHaveText(results.map(({ rule }) => rule));
    await expect(rows.locator(".outcome")).toHaveText(
      results.map(({ outcome, level }) => (outcome === "fail" ? level : outcome)),
    );
    await expect(rows.locator("p")).toHaveText(
      results.flatMap(({ findings }) => findings.map(({ message }) => message)),
    );
  });
}

test("viewlab open plays a stdio server, and asks before it calls the tool", async ({ page, server }) => {
  const child = start("open", ...stdio(server({ tool: { annotations: {} } })));
  try {
    await page.goto(/http\S+/.exec(await new Promise((resolve) => child.stdout.once("data", resolve)))[0]);
    await page.getByLabel("Speed").selectOption("4×");
    await expect(page.getByRole("dialog")).toContainText("Call show-list?");
    await button(page, "Call it").click();
    await expect(viewIn(page).getByText("Done.")).toBeVisible();
  } finally {
    child.kill();
  }
});

test("a View cannot read the page's storage, and the sandbox refuses to run with an origin", async ({
  page,
  site,
}) => {
  await page.goto(site);
  await page.evaluate(() => localStorage.setItem("key", "s3cret"));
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
