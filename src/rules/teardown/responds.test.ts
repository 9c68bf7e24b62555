import { expect, test } from "vitest";
import { fromView, judged, partial, replaced, teardown, teardownReply } from "../evidence.fixture";
import { responds } from "./responds";

test.each([
  ["a slow reply", { plain: [teardown, { ...teardownReply, viewMs: 250 }] }, /^pass.*250 ms/],
  [
    "an error as the reply",
    { plain: [teardown, fromView({ id: 99, error: { code: -32601, message: "" } })] },
    /^pass/,
  ],
  ["silence in mid-stream", { shapes: [partial({}), teardown] }, /^fail.*mid-stream/],
  ["a reply to something else", { plain: [teardown, fromView({ id: 1, result: {} })] }, /^fail/],
  ["waiting for a call that we withheld", { plain: [teardown, replaced("answers")] }, /^unknown/],
])("%s", async (...[, runs, expected]) => {
  expect(await judged(responds, runs)).toMatch(expected);
});
