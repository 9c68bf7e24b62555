import { expect, test } from "vitest";
import { halt, judged, picture, settled } from "../evidence.fixture";
import { cancelEndsLoading } from "./cancel-ends-loading";

const cancelled = (text) => [picture("working", ["Loading…"]), settled([text])];

test.each([
  ["a View that is never busy", {}, /^inapplicable/],
  ["a cancelled state", { "cut-off": cancelled("Stopped") }, /^pass/],
  [
    "loading before the input",
    { plain: [picture("waiting", ["Loading…"])], "cancel-before-input": cancelled("Loading…") },
    /^fail: Cancelled before any input/,
  ],
  ["loading in mid-stream", { "cut-off": cancelled("Loading…") }, /^fail: Cancelled in mid-stream/],
  ["a hang", { "cut-off": [halt("hang")] }, /^fail.*it hangs/],
])("%s", async (...[, runs, expected]) => {
  expect(await judged(cancelEndsLoading, runs)).toMatch(expected);
});
