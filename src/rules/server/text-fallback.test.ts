import { expect, test } from "vitest";
import { caveat, judged, result } from "../evidence.fixture";
import { textFallback } from "./text-fallback";

const saying = (text) => ({ plain: [result({ content: [{ type: "text", text }] })] });

test.each([
  ["a sentence", saying("3 items"), /^pass/],
  ["no content", { plain: [result({})] }, /^fail.*no content/],
  ["an empty object", saying(" {} "), /^fail/],
  ["no call", { plain: [caveat("no-result")] }, /^unknown/],
])("%s", async (...[, runs, expected]) => {
  expect(await judged(textFallback, runs)).toMatch(expected);
});
