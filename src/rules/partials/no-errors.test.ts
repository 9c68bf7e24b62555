import { expect, test } from "vitest";
import { halt, judged, partial, thrown } from "../evidence.fixture";
import { noErrors } from "./no-errors";

const error = thrown("TypeError: x");

test.each([
  ["ignored partials", { shapes: [partial({})] }, /^pass/],
  ["an error", { shapes: [partial({}), partial({ items: [{}] }), error] }, /^fail.*\{"items":\[\{\}\]\}/],
  ["an error in another order", { reordered: [partial({ items: [] }), error] }, /^fail/],
  [
    "an error that comes anyway",
    { shapes: [partial({}), error], "shapes-without-partials": [error] },
    /^pass/,
  ],
  ["a hang", { shapes: [partial({}), halt("hang")] }, /^unknown/],
])("%s", async (...[, runs, expected]) => {
  expect(await judged(noErrors, runs)).toMatch(expected);
});
