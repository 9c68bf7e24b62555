import { expect, test } from "vitest";
import { judged, replaced, result, settled, thrown } from "../evidence.fixture";
import { degraded } from "./degraded";

const plain = [result({ structuredContent: { a: 1 } }), settled(["Bread"])];

test.each([
  ["a fallback", { plain, "no-structured-content": settled(["No data"]) }, /^pass/],
  [
    "an exception",
    { plain, "emptied-result": [thrown("TypeError: x")] },
    /^fail.*whose structuredContent is \{\}, it throws/,
  ],
  ["a blank", { plain, "no-structured-content": settled([]) }, /^fail.*shows nothing/],
  ["a part that the result lacks anyway", { plain, "no-meta": settled([]) }, /^pass/],
  [
    "an exception on the placeholder itself",
    { plain: [replaced("real-result"), ...plain, thrown("TypeError: x")] },
    /^unknown/,
  ],
  ["nothing to lose", { plain: [result({})] }, /^inapplicable/],
])("%s", async (...[, runs, expected]) => {
  expect(await judged(degraded, runs)).toMatch(expected);
});
