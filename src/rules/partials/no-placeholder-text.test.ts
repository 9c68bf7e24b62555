import { expect, test } from "vitest";
import { judged, partial, settled, summary } from "../evidence.fixture";
import { noPlaceholderText } from "./no-placeholder-text";

const shows = (text) => [partial({ a: 1 }), summary(1, { placeholders: [text] })];

test.each([
  ["ignored partials", { shapes: [partial({}), summary(0)] }, /^inapplicable/],
  ["clean text", { shapes: [partial({}), summary(1)] }, /^pass/],
  [
    "a missing field",
    { reordered: shows("undefined items") },
    /^fail: It shows "undefined items" on \{"a":1\}/,
  ],
  ["a word that the final picture has too", { shapes: shows("NaN"), plain: settled(["NaN bread"]) }, /^pass/],
])("%s", async (...[, runs, expected]) => {
  expect(await judged(noPlaceholderText, runs)).toMatch(expected);
});
