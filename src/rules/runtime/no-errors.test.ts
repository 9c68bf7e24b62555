import { expect, test } from "vitest";
import { caveat, input, judged, teardown, teardownReply, thrown } from "../evidence.fixture";
import { noErrors } from "./no-errors";

test.each([
  ["a quiet run", { plain: [input] }, /^pass/],
  [
    "an error",
    { plain: [input, thrown("TypeError: x", "view.html:41")] },
    /^fail: It throws after ui.notifications.tool-input: TypeError: x at view.html:41/,
  ],
  ["an error after our refusal", { plain: [caveat("withheld"), thrown("Error: denied")] }, /^unknown/],
  ["an error before our refusal", { plain: [thrown("Error: x"), caveat("withheld")] }, /^fail/],
  ["a read of a placeholder", { plain: [caveat("placeholder"), thrown("TypeError: x")] }, /^unknown/],
  ["an error after removal", { plain: [teardown, teardownReply, thrown("Error: x")] }, /^pass/],
  ["a run without a result", { plain: [caveat("no-result")] }, /^unknown/],
])("%s", async (...[, runs, expected]) => {
  expect(await judged(noErrors, runs)).toMatch(expected);
});
