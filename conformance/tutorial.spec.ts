import { readFileSync } from "node:fs";
import { expect } from "@playwright/test";
import { auditPage } from "./support/accessibility";
import { button, detail, expectInView, messages, phase, stage, test, viewIn } from "./support/playground";
import { THOROUGH_ONLY } from "./support/thorough";
import { CHECK, textLink, editor, goal, markOf, openLesson, standing } from "./support/tutorial";
import { check } from "./support/viewlab";

const lessonFile = (path) => readFileSync(`src/tutorial/lessons/${path}`, "utf8");

/** Blocks the process that all Views share, as a busy machine might. */
const stall = (page, ms) =>
  viewIn(stage(page))
    .locator("body")
    .evaluate((_body, duration) => {
      setTimeout(() => {
        for (const end = Date.now() + duration; Date.now() < end;);
      }, 100);
    }, ms);

test("a lesson is solved from the keyboard, and stays solved until it is started over", async ({
  page,
  site,
}) => {
  const strays = [];
  page.on("request", (request) => request.url().startsWith(site) || strays.push(request.url()));
  await openLesson(page, site, "handshake");
  const view = viewIn(stage(page));
  await expect(goal(page)).toContainText("The View does not send ui/notifications/initialized", CHECK);
  await expect(markOf(page, "It then shows the title and the result.")).toHaveAccessibleName("unknown");
  await expect(view.getByText("Waiting for the host…")).toBeVisible();

  await textLink(page, "replies").press("Enter");
  await expect(detail(page)).toContainText("hostCapabilities");
  await button(page, "Hint").press("Enter");
  await expect(page.getByText("Under the comment")).toBeVisible();

  // The cursor waits where the work is.
  await button(page, "Code").press("Enter");
  await editor(page).focus();
  // The browser puts it on the first line, and the editor takes a moment to put it back.
  await page.waitForFunction(() => !document.querySelector(".cm-line").contains(getSelection().anchorNode));
  await page.keyboard.insertText('send({ method: "ui/notifications/initialized" });\n');
  await expectInView(stage(page), "A day in Lisbon", { exact: true });
  await expect(standing(page)).toContainText("Fixed", CHECK);

  await page.reload();
  await expect(editor(page)).toContainText("ui/notifications/initialized");
  await page.getByRole("button", { name: "3/18" }).press("Enter");
  await expect(page.getByRole("link", { name: "Done: The handshake" })).toBeVisible();
  await page.keyboard.press("Escape");
  await button(page, "Start this lesson over").click();
  await expect(markOf(page, "handshake/completes")).toHaveAccessibleName("error", CHECK);
  await page.getByRole("button", { name: "3/18" }).press("Enter");
  await expect(page.getByRole("link", { name: "3 The handshake" })).toBeVisible();
  await page.getByRole("link", { name: "Who writes the arguments" }).press("Enter");
  await expect(page).toHaveURL(/#deltas$/);
  await expect(page.getByRole("heading", { level: 1 })).toHaveText("Who writes the arguments");
  expect(strays).toEqual([]);
});

test("a wrong fix is told what it has left undone", THOROUGH_ONLY, async ({ page, site }) => {
  await openLesson(page, site, "large-results");
  await editor(page, "server.json").fill(lessonFile("17-large-results/wrong-timetable-dropped.json"));
  await expect(goal(page)).toContainText("Nothing in the result leads to the timetable.", CHECK);
  await expect(markOf(page, "server/result-size")).toHaveAccessibleName("pass");
  await expect(standing(page)).toHaveText("Not fixed yet");
});

test("a fix that breaks an earlier lesson's work is not accepted", THOROUGH_ONLY, async ({ page, site }) => {
  await openLesson(page, site, "theme");
  await editor(page).fill(lessonFile("11-theme/after.html").replace('$("save").disabled = false;', ""));
  await expect(standing(page)).toHaveText("Something else broke", CHECK);
  await expect(markOf(page, "A click on Save saves the whole trip.")).toHaveAccessibleName("error");
});

test("two tabs keep each other's edits, on top of progress of version 1", async ({ context, page, site }) => {
  const view = "<p>Kept from version 1</p>";
  await openLesson(page, site, "roles");
  await page.evaluate((html) => {
    const progress = { version: 1, done: true, edits: { "view.html": html } };
    localStorage.setItem("viewlab-tutorial/roles", JSON.stringify(progress));
  }, view);
  await page.reload();
  await expect(editor(page)).toHaveText(view);
  const other = await context.newPage();
  await openLesson(other, site, "roles");
  await editor(other).waitFor();

  await editor(page).fill("<p>From the first tab</p>");
  await expect(editor(other)).toHaveText("<p>From the first tab</p>");
  await button(other, "server.json").click();
  await editor(other, "server.json").fill("{}");
  await button(page, "server.json").click();
  await expect(editor(page, "server.json")).toHaveText("{}");
  expect(await other.evaluate(() => JSON.parse(localStorage.getItem("viewlab-tutorial/roles")))).toEqual({
    version: 1,
    done: true,
    edits: { "view.html": "<p>From the first tab</p>", "server.json": "{}" },
  });
});

test("a View that is silent for a while stays on the stage", THOROUGH_ONLY, async ({ page, site }) => {
  await openLesson(page, site, "roles");
  await expectInView(page, "6.2 km on foot");
  // Until its probe has next answered, a View is allowed extra time for each partial that it was sent.
  await page.waitForTimeout(2000);
  await stall(page, 10_000);
  await expect(stage(page)).toContainText("The View hangs");
  await expect(stage(page)).not.toContainText("The View hangs");
  await expectInView(page, "6.2 km on foot");
});

test("a stall while grading costs neither the grade nor the View", THOROUGH_ONLY, async ({ page, site }) => {
  await openLesson(page, site, "handshake");
  await editor(page).fill(lessonFile("03-handshake/after.html"));
  await expectInView(stage(page), "A day in Lisbon", { exact: true });
  await expect(standing(page)).toContainText("Checking");
  await stall(page, 60_000);
  await expect(standing(page)).toContainText("Fixed", CHECK);
  await expectInView(stage(page), "A day in Lisbon", { exact: true });
});

test("a View that hangs is told so, and the next edit plays", THOROUGH_ONLY, async ({ page, site }) => {
  const fixed = lessonFile("03-handshake/after.html");
  await openLesson(page, site, "handshake");
  await editor(page).fill(`${fixed}<script>for (;;);</script>`);
  await expect(goal(page)).toContainText("The View hangs", CHECK);
  await editor(page).fill(fixed);
  await expect(standing(page)).toContainText("Fixed", CHECK);
});

test("the text has the host act from the first moment, and errors name the editor's lines", async ({
  page,
  site,
}) => {
  await openLesson(page, site, "cancellation-and-errors");
  await textLink(page, "Cancel the call halfway").click();
  await expect(phase(page)).toHaveText("Cancelled");
  await expect(viewIn(stage(page)).getByText("Loading the route…")).toBeVisible();

  await textLink(page, "make the tool fail").click();
  const source = lessonFile("14-cancellation-and-errors/before.html");
  const line = source.split("\n").findIndex((text) => text.includes("result.structuredContent")) + 1;
  await button(page, "Messages").click();
  await expect(messages(page)).toContainText(`view.html:${line}`);
});

test(
  "progress in another format, a slow View and an unreadable server.json are survived",
  THOROUGH_ONLY,
  async ({ page, site }) => {
    await page.addInitScript(() => {
      if (window === top)
        localStorage.setItem("viewlab-tutorial/roles", '{"version":2,"done":true,"edits":[]}');
    });
    await openLesson(page, site, "no-such-lesson");
    await expect(page).toHaveURL(/#roles$/);
    // A link to a message waits for a View that has not connected yet.
    await editor(page).fill(
      lessonFile("04-input-and-result/after.html").replace(
        "await app.connect()",
        "setTimeout(() => app.connect(), 500)",
      ),
    );
    await textLink(page, "passes that answer on").click();
    await expect(detail(page)).toContainText("ui/notifications/tool-result");

    await goal(page).getByRole("link", { name: "Next" }).click();
    await expect(goal(page)).toContainText("There is no resource ui://daytrip/index.html");
    await editor(page, "server.json").fill('{ "tools": [<b>');
    await expect(goal(page)).toContainText("server.json cannot be read");
    await expect(standing(page)).toHaveText("Not fixed yet");
  },
);

test(
  "on a phone, a View plays when turned to, and works as a download",
  THOROUGH_ONLY,
  async ({ page, site }, testInfo) => {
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
  },
);

test("has no axe violations and no overflow, light and dark, wide and narrow, and keeps its theme", async ({
  page,
  site,
}) => {
  await page.setViewportSize({ width: 1440, height: 900 });
  await openLesson(page, site, "discovery");
  await standing(page).getByText("Not fixed yet").waitFor();
  await button(page, "Hint").click();
  await auditPage(page, "light at 1440 px");

  await page.setViewportSize({ width: 1024, height: 768 });
  await button(page, "Dark theme").click();
  await button(page, "Show the solution").click();
  await auditPage(page, "the solution, dark at 1024 px");

  await page.setViewportSize({ width: 390, height: 800 });
  await button(page, "Lesson").click();
  await page.getByRole("button", { name: "2/18" }).click();
  await auditPage(page, "the contents, dark at 390 px");

  await page.setViewportSize({ width: 844, height: 390 });
  await page.reload();
  await expect(button(page, "Dark theme")).toHaveAttribute("aria-pressed", "true");
  await button(page, "Code").click();
  expect((await page.getByRole("region", { name: "Code" }).boundingBox()).height).toBeGreaterThan(330);
  await expect(goal(page).getByText("ui://daytrip/index.html")).toBeInViewport({ ratio: 1 });
});
