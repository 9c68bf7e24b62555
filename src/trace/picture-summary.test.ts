import { expect, test } from "vitest";
import { PLACEHOLDER_TEXT } from "./picture-summary";

test.each([
  ["Apples xundefined", ["undefined"]],
  ["QNaN, NaNpx", ["NaN", "NaN"]],
  ["By [object Object]", ["[object Object]"]],
  ["Number.isNaN, Nanjing", null],
])("finds the placeholders in %s", (text, found) => {
  expect(text.match(PLACEHOLDER_TEXT)).toEqual(found);
});
