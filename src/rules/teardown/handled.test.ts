import { expect, test } from "vitest";
import { fromView, judged, teardown, teardownReply } from "../evidence.fixture";
import { handled } from "./handled";

test.each([
  ["a result", { plain: [teardown, teardownReply] }, /^pass/],
  ["method not found", { plain: [teardown, fromView({ id: 99, error: { code: -32601 } })] }, /^fail/],
  ["no reply", { plain: [teardown] }, /^unknown/],
])("%s", async (...[, runs, expected]) => {
  expect(await judged(handled, runs)).toMatch(expected);
});
