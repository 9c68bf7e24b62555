// The user as the host.
import { expect } from "@playwright/test";
import {
  button,
  downloadBy,
  expectInView,
  openView,
  PLAIN_VIEW,
  playPicnic,
  stage,
  test,
  turnTo,
  viewIn,
} from "./support/playground";

/** Keeps all that the host says, and lets a test ask in the View's name. */
const LISTENER = `<script>
  const heard = (window.heard = []);
  addEventListener("message", ({ data }) => heard.push(data));
  window.ask = (method, params) => new Promise((resolve) => {
    const id = Math.random() + "";
    addEventListener("message", ({ data }) => data.id === id && resolve(data.error?.message ?? data.result));
    post({ id, method, params });
  });
</script>`;

const inView = (page, run, argument) => viewIn(page).locator("html").evaluate(run, argument);
const ask = (page, method, params) => inView(page, (_, request) => window.ask(...request), [method, params]);
const methods = (page) =>
  inView(page, () => window.heard.flatMap(({ method }) => method?.split("/").at(-1) ?? []));
const lastChange = (page) =>
  expect.poll(() =>
    inView(page, () => window.heard.findLast(({ method }) => method?.endsWith("context-changed"))?.params),
  );

test("tells the View of each change, and only of that", async ({ page, site }) => {
  await playPicnic(page, site, LISTENER);
  await turnTo(page, "Host");
  await page.getByLabel("Locale").selectOption("ja-JP");
  await lastChange(page).toEqual({ locale: "ja-JP" });
  await page.getByLabel("Time zone").selectOption("Europe/Oslo");
  await lastChange(page).toEqual({ timeZone: "Europe/Oslo" });

  await button(page, "Phone").click();
  await lastChange(page).toEqual({ containerDimensions: { width: 360, maxHeight: 5000 } });
  await page.getByLabel("Safe area, left").fill("9");
  await page.getByLabel("Safe area, left").blur();
  await lastChange(page).toEqual({ safeAreaInsets: { top: 59, right: 0, bottom: 34, left: 9 } });
  await button(page, "Fixed").click();
  await lastChange(page).toEqual({ containerDimensions: { width: 360, height: 400 } });

  const { x, y } = await page.getByTitle("Drag to resize").boundingBox();
  await page.mouse.move(x + 12, y + 12);
  await page.mouse.down();
  await page.mouse.move(x + 62, y - 88);
  await page.mouse.up();
  await lastChange(page).toEqual({ containerDimensions: { width: 460, height: 300 } });
  await expect.poll(() => inView(page, () => [innerWidth, innerHeight])).toEqual([460, 300]);

  await button(page, "Unbounded").click();
  await lastChange(page).toEqual({ containerDimensions: { width: 460 } });
  await button(page, "Fullscreen").click();
  await lastChange(page).toMatchObject({ displayMode: "fullscreen" });
  await button(page, "Back to the chat").click();
  await expect(button(page, "Inline")).toHaveAttribute("aria-pressed", "true");
});

test("fails, cancels, remounts with storage, and follows a profile's manners", async ({ page, site }) => {
  await playPicnic(page, site, LISTENER);
  await turnTo(page, "Host");
  await inView(page, () => localStorage.setItem("draft", "kept"));
  await button(page, "Remount").click();
  await expect.poll(() => methods(page).catch(() => [])).toEqual(["tool-input", "tool-result"]);
  expect(await inView(page, () => localStorage.getItem("draft"))).toBe("kept");

  await button(page, "Fail the result").click();
  await expectInView(page, "That failed.");
  await button(page, "Cancel halfway").click();
  await expectInView(page, "Cancelled.");
  expect(await methods(page)).toEqual(["tool-input-partial", "tool-input-partial", "tool-cancelled"]);

  await page.getByLabel("Profile").selectOption("vscode");
  await expect(page.getByRole("group", { name: "Host" })).toContainText("sends no partials");
  await expectInView(page, "Done.");
  expect((await methods(page)).filter((name) => name.startsWith("tool"))).toEqual([
    "tool-input",
    "tool-result",
  ]);
});

test("shows messages and model context, and refuses on request", async ({ page, site }) => {
  await playPicnic(page, site, LISTENER);
  const saying = (text) => ({ role: "user", content: [{ type: "text", text }] });
  await ask(page, "ui/message", saying("<i>Add cheese</i>"));
  await expect(stage(page).getByRole("blockquote")).toHaveText(["<i>Add cheese</i>"]);
  for (const text of ["First", "Second"]) await ask(page, "ui/update-model-context", saying(text));

  await turnTo(page, "Host");
  await page.getByLabel("Refuse the View's requests").check();
  expect(await ask(page, "ui/message", saying("Refused"))).toContain("refused");
  await ask(page, "ui/update-model-context", saying("Refused"));
  await turnTo(page, "Model");
  await expect(page.getByRole("tabpanel")).toContainText("Second");
  await expect(page.getByRole("tabpanel")).not.toContainText(/First|Refused/);
  await expect(stage(page).getByRole("blockquote")).toHaveCount(1);
});

test("asks before a link or a download", async ({ page, site, listen }) => {
  const visits = [];
  const origin = await listen((request, response) => (visits.push(request.url), response.end()));
  await playPicnic(page, site, LISTENER);
  expect(await ask(page, "ui/open-link", { url: "javascript:alert(1)" })).toContain("Invalid URL");

  const refused = ask(page, "ui/open-link", { url: `${origin}/no` });
  await button(page, "Refuse").click();
  expect(await refused).toContain("refused");
  const opened = ask(page, "ui/open-link", { url: `${origin}/yes` });
  await expect(page.getByRole("dialog")).toContainText(`${origin}/yes`);
  const [popup] = await Promise.all([page.context().waitForEvent("page"), button(page, "Open").click()]);
  expect([await opened, await popup.evaluate(() => opener)]).toEqual([{}, null]);
  expect(visits.filter((path) => path !== "/favicon.ico")).toEqual(["/yes"]);

  const saved = ask(page, "ui/download-file", {
    contents: [{ type: "resource", resource: { uri: "file:///a.txt", blob: "QQ==" } }],
  });
  expect(await downloadBy(page, () => button(page, "Download").click())).toEqual({
    name: "a.txt",
    text: "A",
  });
  await saved;
});

test("calls a View's own tools", async ({ page, site }) => {
  const tool = { name: "echo", inputSchema: { type: "object", properties: { word: { default: "hi" } } } };
  const answering = `else if (method === "tools/list") post({ id, result: { tools: [${JSON.stringify(tool)}] } });
    else if (method === "tools/call") post({ id, result: { content: [{ type: "text", text: "Echo " + params.arguments.word }] } });
    $&`;
  const html = PLAIN_VIEW.replace("appCapabilities: {}", "appCapabilities: { tools: {} }").replace(
    "else if (method) ",
    answering,
  );
  await openView(page, site, html);
  await turnTo(page, "Host");
  await button(page, "Call").click();
  await expect(page.getByRole("tabpanel")).toContainText("Echo hi");
});
