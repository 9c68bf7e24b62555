import fc from "fast-check";
import { afterEach, expect, test, vi } from "vitest";
import { backdropFor, contrastRatio, luminanceOf, over } from "./contrast";

const hex = (text, alpha = 1) => [...Buffer.from(text, "hex"), alpha];
const channel = fc.integer({ min: 0, max: 255 });
const colour = fc.tuple(channel, channel, channel, fc.constant(1));

afterEach(() => vi.unstubAllGlobals());

test.each([
  ["000000", 0],
  ["ffffff", 1],
  ["ff0000", 0.2126],
  ["00ff00", 0.7152],
  ["0000ff", 0.0722],
  ["808080", 0.21586],
  ["050505", 0.00152],
])("gives #%s WCAG's luminance of %f", (text, luminance) => {
  expect(luminanceOf(hex(text))).toBeCloseTo(luminance, 5);
});

test.each([
  ["000000", "ffffff", 21],
  ["595959", "ffffff", 7],
  ["767676", "ffffff", 4.54],
  ["777777", "ffffff", 4.48],
  ["949494", "ffffff", 3.03],
  ["0000ff", "ffffff", 8.59],
  ["ff0000", "000000", 5.25],
  ["336699", "336699", 1],
])("gives #%s on #%s WCAG's ratio of %f", (text, background, ratio) => {
  expect(contrastRatio(hex(text), hex(background))).toBeCloseTo(ratio, 2);
});

test("gives a ratio from 1 to 21, whichever colour comes first", () => {
  fc.assert(
    fc.property(colour, colour, (one, other) => {
      const ratio = contrastRatio(one, other);
      expect(ratio).toBe(contrastRatio(other, one));
      expect(ratio).toBeGreaterThanOrEqual(1);
      expect(ratio).toBeLessThanOrEqual(21);
    }),
    { seed: 1 },
  );
});

test.each([
  ["an opaque colour", 1, undefined, [200, 100, 0, 1]],
  ["a transparent colour", 0, undefined, [0, 20, 255, 1]],
  ["a translucent colour", 0.5, undefined, [100, 60, 128, 1]],
  ["a faded element", 1, 0.25, [50, 40, 191, 1]],
  ["a translucent colour in a faded element", 0.5, 0.5, [50, 40, 191, 1]],
])("paints %s over another", (_name, alpha, opacity, mixed) => {
  expect(over([200, 100, 0, alpha], [0, 20, 255, 1], opacity)).toEqual(mixed);
});

test.each([
  ["normal", undefined, "dark", "ffffff"],
  ["light dark", undefined, "light", "ffffff"],
  ["light dark", undefined, "dark", "191a1f"],
  ["dark", undefined, "light", "191a1f"],
  ["normal", "light dark", "dark", "191a1f"],
  ["light", "dark", "dark", "ffffff"],
])(
  "backs the scheme %s, with the meta tag %s, in a %s host with #%s",
  (colorScheme, content, theme, text) => {
    vi.stubGlobal("getComputedStyle", () => ({ colorScheme }));
    vi.stubGlobal("document", { querySelector: () => (content ? { content } : null) });
    expect(backdropFor(theme)).toEqual(hex(text));
  },
);
