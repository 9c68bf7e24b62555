// Time travel, and the panels that follow the selection.
import { expect } from "@playwright/test";
import {
  button,
  detail,
  expectInView,
  messages,
  openView,
  phase,
  PLAIN_VIEW,
  playPicnic,
  row,
  stage,
  stillIn,
  test,
  turnTo,
  viewIn,
} from "./support/playground";
import { onResult } from "./support/views-server";

const timeline = (page) => page.getByRole("slider", { name: "Timeline" });

test("one selection drives the snapshot, the stream and the model's side, and play resumes there", async ({
  page,
  site,
}) => {
  // Snapshots are rationed, so each delta needs time to get one of its own.
  await playPicnic(page, site, "", { deltaMs: 150 });
  await expect(timeline(page)).toHaveText(/discovery\s*initialize\s*streaming\s*interactive/);
  await expect(page.getByRole("group", { name: "Playback" })).toContainText(/reported (\d+)\s*real \1 px/);

  await row(page, "4 partials, 4 deltas").click();
  await row(page, /delta.*nic","n":1/).click();
  await expect(stillIn(page).locator("dd")).toHaveText(["Picnic"]);
  await expect(stillIn(page).locator("dt")).toHaveCSS("font-weight", "600");
  await expect(stillIn(page).locator("script")).toHaveCount(0);

  await turnTo(page, "Stream");
  const stream = page.getByRole("region", { name: "Stream" });
  await expect(stream.locator("pre del")).toHaveText(',"n":1');
  await expect(stream.locator("pre ins")).toHaveText("}");
  await expect(stream.getByRole("listitem")).toHaveText(['title += "nic"']);
  await stream.getByRole("button", { name: "items" }).click();
  await expect(stream.getByRole("listitem")).toHaveText(["n + 12", 'items + ["Br"]']);
  await expect(stillIn(page).locator("dd")).toHaveText(["Picnic", "12", '["Br"]']);

  await turnTo(page, "Model");
  const model = page.getByRole("region", { name: "What the model sees" });
  await expect(model).toContainText("There is no result yet.");

  await button(page, "Resume from here").click();
  await expect(phase(page)).toHaveText("Streaming arguments");
  await expect(viewIn(page).locator("dd")).toHaveText(["Picnic", "12", '["Br"]']);
  await button(page, "Play").click();
  await expectInView(page, "Done.");
  await expect(model).toContainText(
    /of the result\s*34 B.*Packed\..*11 B of structuredContent.*without MCP Apps\s*Packed\./s,
  );
});

test("the keyboard steps, jumps and plays back", async ({ page, site }) => {
  await playPicnic(page, site);
  await timeline(page).press("Home");
  await expect(stage(page)).toContainText("no snapshot of the View yet");
  await expect(detail(page).getByRole("heading")).toHaveText("initialize");
  await timeline(page).press("ArrowRight");
  await expect(detail(page).getByRole("heading")).toHaveText("reply · initialize");
  await page.getByRole("listbox").press("ArrowDown");
  await expect(timeline(page)).toHaveAttribute("aria-valuenow", "2");
  await button(page, "Step back").click();
  await expect(timeline(page)).toHaveAttribute("aria-valuenow", "1");
  await timeline(page).press(" ");
  await expect(phase(page)).toHaveText("Done");

  await page.getByRole("tab", { name: "Messages" }).press("ArrowLeft");
  await expect(page.getByRole("tab", { name: "Recordings", selected: true })).toBeFocused();
});

test("a snapshot holds form values, pixels, shadow roots, scrolling and inserted rules", async ({
  page,
  site,
}) => {
  await playPicnic(
    page,
    site,
    `<input><canvas width=9 height=9></canvas><div id=host></div><style id=late></style><script>
      document.querySelector("canvas").getContext("2d").fillRect(0, 0, 9, 9);
      const shadow = host.attachShadow({ mode: "closed" });
      shadow.innerHTML = "<p style='height: 20px; overflow: auto'><b style='display: block; height: 99px'>Inside</b></p>";
      shadow.firstChild.scrollTop = 30;
      late.sheet.insertRule("input { color: rgb(1, 2, 3) }");
    </script>`,
  );
  await viewIn(page).getByRole("textbox").fill("typed");
  await expect(async () => {
    await timeline(page).press("PageDown");
    await expect(stillIn(page).getByRole("textbox")).toHaveValue("typed", { timeout: 500 });
  }).toPass();
  await expect(stillIn(page).getByRole("textbox")).toHaveCSS("color", "rgb(1, 2, 3)");
  await expect(stillIn(page).getByText("Inside")).toBeVisible();
  await expect(stillIn(page).locator("#host p")).toHaveJSProperty("scrollTop", 30);
  await expect(stillIn(page).locator("canvas")).toHaveCSS("background-image", /^url\("data:image\/png/);
});

test("messages pair, filter, explain themselves and show what breaks a schema", async ({ page, site }) => {
  await playPicnic(
    page,
    site,
    `<script>
      post({ id: 7, method: "ui/open-link", params: { url: 5 } });
      console.log("<b>logged</b>");
      fetch("https://undeclared.invalid/data").catch(() => {});
      throw new Error("Boom");
    </script>`,
  );
  await page.getByLabel("Show", { exact: true }).selectOption("Problems");
  await expect(row(page, "uncaught error")).toContainText(/Boom \(show\.html:\d+\)/);
  await expect(row(page, "blocked by the policy")).toContainText("https://undeclared.invalid/data");
  await row(page, /host ui\/open-link/).click();
  await expect(detail(page).locator("div:has(> mark)")).toHaveText(/^url: 5\s*expected string/);
  await expect(detail(page).getByRole("link", { name: "Spec" })).toHaveAttribute(
    "href",
    /apps\.mdx#requests-view--host/,
  );
  await detail(page)
    .getByRole("button", { name: /Answered \d+ ms later/ })
    .click();
  await expect(detail(page).getByRole("heading")).toHaveText("error · ui/open-link");

  await page.getByLabel("Show", { exact: true }).selectOption("All");
  await page.getByLabel("Search messages").fill("<B>LOGGED</b>");
  await expect(row(page, "console.log")).toContainText("<b>logged</b>");
  await page.getByLabel("Search messages").fill("ui/initialize");
  await button(page, "Show as a sequence diagram").click();
  await expect(row(page, /host to view: reply · ui\/initialize \d+ ms · [\d.]+ kB/)).toBeVisible();
  await page.getByLabel("Search messages").fill("no such thing");
  await expect(messages(page)).toContainText("No message matches.");
});

test("a View that floods is removed, with the reason", async ({ page, site }) => {
  await playPicnic(
    page,
    site,
    `<button onclick='for (let i = 0; i < 5000; i++) post({ method: "x" })'>Flood</button>`,
  );
  await viewIn(page).getByText("Flood").click();
  await expect(stage(page)).toContainText("over 1000 messages in one second");
});

test("skips to the end of a long stream, and keeps a selected message in sight", async ({ page, site }) => {
  await openView(page, site, PLAIN_VIEW, {
    choices: { arguments: { text: "word ".repeat(20_000), last: "The end" } },
  });
  await expectInView(page, "word");
  await button(page, "Skip to the end").click();
  await expect(phase(page)).toHaveText("Done");
  await expectInView(page, "The end");

  // The detail opens over the last rows. Which they are depends on how far the View lags behind.
  await messages(page)
    .getByRole("option", { name: /tool-result|size-changed|resized/ })
    .last()
    .click();
  await detail(page).waitFor();
  await expect(page.getByRole("listbox").getByRole("option", { selected: true })).toBeInViewport({
    ratio: 0.9,
  });
  await page.getByLabel("Search messages").fill("tool-result");
  await expect(row(page, "tool-result")).toBeVisible();
});

test("marks an error on the timeline as it happens", async ({ page, site }) => {
  await playPicnic(page, site, `<script>${onResult("null.title;")}</script>`);
  await expect(timeline(page).locator("i")).toHaveCount(1);
});
