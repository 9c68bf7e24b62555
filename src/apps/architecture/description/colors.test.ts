import { expect, test } from "vitest";
import { NEUTRALS } from "../svg/stylesheet";
import { COLOR_FAMILIES } from "./colors";

function luminance(hex) {
  const [red, green, blue] = hex
    .match(/\w\w/g)
    .map((pair) => parseInt(pair, 16) / 255)
    .map((channel) => (channel <= 0.04045 ? channel / 12.92 : ((channel + 0.055) / 1.055) ** 2.4));
  return 0.2126 * red + 0.7152 * green + 0.0722 * blue;
}

test.each([
  ["standard", 4.5],
  ["accessible", 7],
])("the %s family has a contrast of %d:1 in both themes", (family, least) => {
  for (const [name, shades] of Object.entries(COLOR_FAMILIES[family].colors)) {
    for (const [theme, shade] of Object.entries(shades)) {
      const [darker, lighter] = [luminance(shade), luminance(NEUTRALS[theme].page)].sort((a, b) => a - b);
      expect((lighter + 0.05) / (darker + 0.05), `${name}, ${theme}`).toBeGreaterThanOrEqual(least);
    }
  }
});
