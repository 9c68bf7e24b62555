import fc from "fast-check";
import { expect, test } from "vitest";
import { printable, wrap } from "./wrap";

const FONT = { size: 10, weight: "regular" };

test.each([
  ["at spaces", "one two three", ["one two", "three"]],
  ["at a new line", "a\n\nb", ["a", "b"]],
  ["between the parts of an identifier", "order_historyStore", ["order_", "history", "Store"]],
  ["inside a word that cannot fit", "WWWWWW", ["WWWW", "WW"]],
  ["never before Japanese punctuation", "予約する。", ["予約す", "る。"]],
  ["never inside an emoji", "👨‍👩‍👧👨‍👩‍👧👨‍👩‍👧👨‍👩‍👧", ["👨‍👩‍👧👨‍👩‍👧👨‍👩‍👧", "👨‍👩‍👧"]],
])("breaks %s", (_where, text, lines) => {
  expect(wrap(text, FONT, 40).map((line) => line.text)).toEqual(lines);
});

test("drops what XML forbids", () => {
  expect(printable("a\u0000b\tc\uffff \ud83d")).toBe("ab c");
});

test("any text fits any width, and loses nothing but white space", () => {
  const texts = fc.oneof(
    fc.string({ unit: "binary", maxLength: 60 }),
    fc.string({ unit: "grapheme" }),
    fc.lorem({ maxCount: 20 }),
  );
  const inkOf = (text) => text.replace(/\s/g, "");
  fc.assert(
    fc.property(texts, fc.integer({ min: 20, max: 200 }), (text, width) => {
      const lines = wrap(text, FONT, width);
      expect(lines.filter((line) => line.width > width)).toEqual([]);
      expect(inkOf(lines.map((line) => line.text).join(""))).toBe(inkOf(printable(text)));
    }),
    { seed: 1, numRuns: 300 },
  );
});
