import { createFont } from "fonteditor-core";
import { expect, test } from "vitest";
import { decompress } from "woff2-encoder";
import { sample, SAMPLE_NAMES } from "./description/description.fixture";
import { render } from "./render";

async function embeddedCharacters(svg) {
  const faces = [...svg.matchAll(/base64,([^)]+)/g)].map(async ([, base64]) => {
    const { glyf } = createFont(Uint8Array.from(await decompress(Buffer.from(base64, "base64"))).buffer, {
      type: "ttf",
    }).get();
    return String.fromCodePoint(...glyf.flatMap(({ unicode = [] }) => unicode));
  });
  return Promise.all(faces);
}

test.each(SAMPLE_NAMES)("fonts add at most 6,500 bytes to %s, and change nothing else", async (name) => {
  const [plain, embedded] = [await render(sample(name), false), await render(sample(name), true)];
  expect(embedded.length - plain.length).toBeLessThanOrEqual(6500);
  expect(embedded.replace(/@font-face{.*?}/g, "")).toBe(plain);
  expect(plain).not.toContain("data:");
});

test("embeds the glyphs that each weight uses, and no others", async () => {
  const core = {
    label: "Aż",
    subLayers: [{ type: "api", label: "Я", components: [{ name: "b", tech: "xy 語" }] }],
  };
  expect(await embeddedCharacters(await render({ title: "bA", core }, true))).toEqual([" xy", "AbżЯ"]);
});
