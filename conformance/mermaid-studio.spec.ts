import { expect } from "@playwright/test";
import { settled, test } from "./support/mermaid";
import { THOROUGH_ONLY } from "./support/thorough";

const code = "flowchart LR\n  A[Alpha] --> B[Beta]";
const edited = `${code}\n  B --> C[日本語]`;
const linked = `${code}\n  click A "https://example.com/alpha"`;

/** An edit for each key, with no pause between them however slow the machine. */
const typeQuickly = (editor, keys) =>
  editor.evaluate((area, text) => {
    area.focus();
    area.setSelectionRange(area.value.length, area.value.length);
    for (const key of text) document.execCommand("insertText", false, key);
  }, keys);

test("the editor draws live, marks the faulty line, and tells the model once", async ({ mount }) => {
  const { view, deliver, button, editor, paramsOf } = await mount();
  await deliver({ title: "Letters", code });
  await button("Edit").click();
  await expect(editor).toHaveValue(code);
  await typeQuickly(editor, "\n  B --> C[Gam");
  await expect(view.getByRole("alert")).toContainText("Line 3:");
  await expect(view.locator("#lines > div").nth(2)).toHaveClass("faulty");
  await expect(view.locator("#scene")).toContainText("Beta");
  await typeQuickly(editor, "ma]");
  await expect(view.locator("#scene")).toContainText("Gamma");
  await expect(view.getByRole("alert")).toBeHidden();

  const source = await editor.inputValue();
  await expect.poll(() => paramsOf("ui/update-model-context").at(-1)?.content[0].text).toContain(source);
  // One for each pause in the typing at most, and not one for each key.
  expect(paramsOf("ui/update-model-context").length).toBeLessThanOrEqual(2);
  expect(paramsOf("ui/message")).toEqual([]);

  await editor.press("Control+Enter");
  await expect(view.getByText("Sent to the chat.")).toBeVisible();
  expect(paramsOf("ui/message")).toEqual([
    { role: "user", content: [{ type: "text", text: expect.stringContaining(source) }] },
  ]);
  await button("Revert").click();
  await expect(editor).toHaveValue(code);
  await expect(view.locator("#scene")).not.toContainText("Gamma");
});

test("a draft is out before the teardown reply, and returns to its own diagram alone", async ({ mount }) => {
  const first = await mount();
  const result = await first.deliver({ code });
  await first.button("Edit").click();
  await first.editor.fill(edited);
  await first.bridge.teardownResource({});
  const said = first.sent.length;
  expect(first.paramsOf("tools/call").at(-1)).toMatchObject({
    name: "save-mermaid-draft",
    arguments: { code: edited },
  });
  expect(first.paramsOf("ui/update-model-context")).toHaveLength(1);

  const other = await mount();
  await other.deliver({ code });
  const again = await mount();
  await again.deliver({ code }, { ...result, structuredContent: undefined });
  await settled(again.view, "日本語");
  await expect(again.view.getByText("Edited")).toBeVisible();
  expect(again.paramsOf("tools/call").map(({ name }) => name)).toEqual(["get-mermaid-draft"]);
  expect(await settled(other.view, "Beta")).not.toContain("日本語");
  expect(first.sent).toHaveLength(said);
});

test(
  "exports a plain SVG and a PNG of the whole diagram, and opens links through the host",
  THOROUGH_ONLY,
  async ({ mount }) => {
    const { view, page, deliver, button, paramsOf } = await mount({ context: { theme: "dark" } });
    await deliver({ title: "Two / 文字", code: linked });
    await view.getByRole("link").click();
    await expect.poll(() => paramsOf("ui/open-link")).toEqual([{ url: "https://example.com/alpha" }]);

    for (const name of ["Zoom in", "Download SVG", "Download PNG"]) await button(name).click();
    await expect.poll(() => paramsOf("ui/download-file")).toHaveLength(2);
    const [svg, png] = paramsOf("ui/download-file").map(({ contents }) => contents[0].resource);
    expect([svg.uri, png.uri]).toEqual(["file:///two-文字.svg", "file:///two-文字.png"]);
    expect(svg.text).toContain("Alpha");
    expect(svg.text).not.toMatch(/var\(|color\(/);

    const image = await page.evaluate(async (base64) => {
      const bitmap = await createImageBitmap(
        new Blob([Uint8Array.from(atob(base64), (byte) => byte.charCodeAt(0))]),
      );
      const pen = new OffscreenCanvas(bitmap.width, bitmap.height).getContext("2d");
      pen.drawImage(bitmap, 0, 0);
      const { data } = pen.getImageData(0, 0, bitmap.width, bitmap.height);
      return {
        width: bitmap.width,
        corner: [...data.slice(0, 4)],
        colours: new Set(new Uint32Array(data.buffer)).size,
      };
    }, png.blob);
    expect(image).toMatchObject({
      width: 2 * Number(/ width="(\d+)"/.exec(svg.text)[1]),
      corner: [26, 27, 32, 255],
    });
    expect(image.colours).toBeGreaterThan(20);
  },
);

test("hides what the host cannot serve, and asks for none of it", THOROUGH_ONLY, async ({ mount }) => {
  const { view, deliver, button, editor, bridge, sent } = await mount({
    capabilities: {},
    context: { availableDisplayModes: ["inline"] },
  });
  await deliver({ code: linked });
  await settled(view, "Alpha");
  await button("Edit").click();
  await expect(view.getByRole("link")).toHaveCount(0);
  const names = await view
    .getByRole("button")
    .evaluateAll((buttons) => buttons.map((one) => one.ariaLabel ?? one.textContent));
  expect(names).toEqual(["Zoom out", "Zoom in", "Fit", "Edit", "Revert"]);

  await editor.fill(edited);
  await editor.press("Control+Enter");
  await bridge.teardownResource({});
  expect(sent.filter((message) => message.method && "id" in message).map(({ method }) => method)).toEqual([
    "ui/initialize",
  ]);
});

test("says so when the host refuses", THOROUGH_ONLY, async ({ mount }) => {
  const { view, deliver, button } = await mount({ refuses: true });
  await deliver({ code });
  await button("Download SVG").click();
  await expect(view.getByText("The file was not saved.")).toBeVisible();
  await button("Edit").click();
  await button("Send to AI").click();
  await expect(view.getByText("The message was not sent.")).toBeVisible();
});

test("markup stays text, and a diagram can bring no script or remote picture", async ({ mount }) => {
  const { view, deliver } = await mount();
  const markup = "<img src=x onerror=alert(1)>";
  await deliver({
    title: markup,
    code: `flowchart LR\n  A["${markup}"] --> B["\u0001\ud83d"]\n  click B "javascript:alert(1)"\n  C@{ img: "https://pictures.example/c.png" }`,
  });
  await settled(view, "onerror");
  await expect(view.getByRole("heading")).toHaveText(markup);
  await expect(view.locator("img, image, a, [onerror]")).toHaveCount(0);
});
