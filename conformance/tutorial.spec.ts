import { readFileSync } from "node:fs";
import AxeBuilder from "@axe-core/playwright";
import { expect } from "@playwright/test";
import { button, detail, expectInView, messages, phase, stage, test, viewIn } from "./support/playground";
import { DEAR } from "./support/thorough";
import { CHECK, cue, editor, goal, markOf, openLesson, standing } from "./support/tutorial";
import { check } from "./support/viewlab";

test("a lesson is solved from the keyboard, and stays solved", async ({ page, site }) => {
  const strays = [];
  page.on("request", (request) => request.url().startsWith(site) || strays.push(request.url()));
  await openLesson(page, site, "handshake");
  const view = viewIn(stage(page));
  await expect(goal(page)).toContainText("The View does not send ui/notifications/initialized", CHECK);
  await expect(view.getByText("Waiting for the host…")).toBeVisible();

  await cue(page, "replies").press("Enter");
  await expect(detail(page)).toContainText("hostCapabilities");
  await button(page, "Hint").press("Enter");
  await expect(page.getByText("Under the comment")).toBeVisible();

  // The cursor waits where the work is.
  await editor(page).focus();
  // The browser puts it on the first line, and the editor takes a moment to put it back.
  await page.waitForFunction(() => !document.querySelector(".cm-line").contains(getSelection().anchorNode));
  await page.keyboard.insertText('send({ method: "ui/notifications/initialized" });\n');
  await expectInView(stage(page), "A day in Lisbon", { exact: true });
  await expect(standing(page)).toContainText("Mended", CHECK);

  await page.reload();
  await expect(editor(page)).toContainText("ui/notifications/initialized");
  await button(page, "Start this lesson over").click();
  await expect(markOf(page, "handshake/completes")).toHaveAccessibleName("error", CHECK);
  await page.getByRole("button", { name: "3/18" }).press("Enter");
  await expect(page.getByRole("link", { name: "Done: The handshake" })).toBeVisible();
  await page.getByRole("link", { name: "Who writes the arguments" }).press("Enter");
  await expect(page).toHaveURL(/#deltas$/);
  await expect(page.getByRole("heading", { level: 1 })).toHaveText("Who writes the arguments");
  expect(strays).toEqual([]);
});

test("a mend that the lesson warns against is not accepted", DEAR, async ({ page, site }) => {
  await openLesson(page, site, "size");
  const before = readFileSync("src/tutorial/lessons/09-size/before.html", "utf8");
  await editor(page).fill(before.replace("min-height: 100vh;", "$& box-sizing: border-box;"));
  await expect(markOf(page, "size/shrinks")).toHaveAccessibleName("warning", CHECK);
  await expect(standing(page)).not.toContainText("Mended");
});

test("the text has the host act, and errors name the editor's lines", async ({ page, site }) => {
  await openLesson(page, site, "cancellation-and-errors");
  await phase(page)
    .getByText(/Streaming|Done/)
    .waitFor();
  await cue(page, "Cancel the call halfway").click();
  await expect(phase(page)).toHaveText("Cancelled");
  await expect(viewIn(stage(page)).getByText("Loading the route…")).toBeVisible();

  await cue(page, "make the tool fail").click();
  const source = readFileSync("src/tutorial/lessons/14-cancellation-and-errors/before.html", "utf8");
  const line = source.split("\n").findIndex((text) => text.includes("result.structuredContent")) + 1;
  await expect(messages(page)).toContainText(`view.html:${line}`);
});

test("an unreadable server.json, and progress in another format, are survived", async ({ page, site }) => {
  await page.addInitScript(() => {
    if (window === top)
      localStorage.setItem("viewlab-tutorial/roles", '{"version":2,"done":true,"edits":[]}');
  });
  await openLesson(page, site, "no-such-lesson");
  await expect(page).toHaveURL(/#roles$/);
  await goal(page).getByRole("link", { name: "Next" }).click();
  await expect(goal(page)).toContainText("There is no resource ui://daytrip/index.html");
  await editor(page, "server.json").fill('{ "tools": [<b>');
  await expect(goal(page)).toContainText("server.json cannot be read");
  await expect(standing(page)).toHaveText("Not mended yet");
});

test("on a phone, a View plays when turned to, and works as a download", async ({ page, site }, testInfo) => {
  await page.setViewportSize({ width: 390, height: 800 });
  await openLesson(page, site, "roles");
  await button(page, "View").click();
  await expectInView(page, "Breakfast in Chiado");
  await button(page, "Code").click();
  const [download] = await Promise.all([
    page.waitForEvent("download"),
    button(page, "Download the View as one file").click(),
  ]);
  const file = testInfo.outputPath(download.suggestedFilename());
  await download.saveAs(file);
  await page.close();
  const data = ["--args", "@src/tutorial/project/arguments.json", "--allow-calls"];
  const result = JSON.stringify({ content: [], structuredContent: { km: 6, forecast: "Sun" } });
  const { rulesThat } = await check(file, ...data, "--result", result, "--rule", "result/renders");
  expect(rulesThat("pass")).toEqual(["result/renders"]);
});

test("has no axe violations and no overflow, light and dark, wide and narrow", async ({ page, site }) => {
  async function audit(state) {
    const { violations } = await new AxeBuilder({ page })
      .setLegacyMode()
      .options({ iframes: false })
      .analyze();
    const found = violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`));
    expect.soft(found, state).toEqual([]);
    expect.soft(await page.evaluate(() => document.documentElement.scrollWidth - innerWidth), state).toBe(0);
  }
  await page.setViewportSize({ width: 1440, height: 900 });
  await openLesson(page, site, "discovery");
  await standing(page).getByText("Not mended yet").waitFor();
  await button(page, "Hint").click();
  await audit("light at 1440 px");

  await page.setViewportSize({ width: 1024, height: 768 });
  await button(page, "Dark theme").click();
  await button(page, "Show the solution").click();
  await audit("the solution, dark at 1024 px");

  await page.setViewportSize({ width: 390, height: 800 });
  await button(page, "Lesson").click();
  await page.getByRole("button", { name: "2/18" }).click();
  await audit("the contents, dark at 390 px");
});
