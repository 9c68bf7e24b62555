import { expect, test } from "vitest";
import { halt, judged, partial, thrown } from "../evidence.fixture";
import { noErrors } from "./no-errors";

const error = thrown("TypeError: x", "view.html:41");

test.each([
  ["ignored partials", { shapes: [partial({})] }, /^pass/, {}],
  ["an error", { shapes: [partial({}), error] }, /^fail: It throws on \{\} at view.html:41: TypeError/, {}],
  ["an error in another order", { reordered: [partial({ items: [] }), error] }, /^fail/, {}],
  [
    "an error that comes anyway",
    { shapes: [partial({}), error], "shapes-without-partials": [error] },
    /^pass/,
    {},
  ],
  ["a call with no arguments", { shapes: [partial({})] }, /^inapplicable.*not exercised/, { given: {} }],
  ["an error with no arguments", { shapes: [partial({}), error] }, /^fail/, { given: {} }],
  ["a hang", { shapes: [partial({}), halt("hang")] }, /^unknown/, {}],
  [
    "a host without partials",
    { shapes: [partial({}), error] },
    /^inapplicable/,
    { host: { partials: false } },
  ],
])("%s", async (...[, runs, expected, server]) => {
  expect(await judged(noErrors, runs, server)).toMatch(expected);
});
