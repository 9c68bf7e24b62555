import { expect, test } from "vitest";
import { judged, partial, summary } from "../evidence.fixture";
import { noFlicker } from "./no-flicker";

const frames = (...summaries) => ({ shapes: summaries.map((seen, step) => [partial({ step }), seen]) });

test.each([
  ["growth", frames(summary(1), summary(5), summary(9)), /^pass/],
  [
    "a blank in between",
    frames(summary(9), summary(1), summary(9)),
    /^fail: It draws \{"step":0\}, but loses its content on \{"step":1\}/,
  ],
  [
    "an error in between",
    frames(summary(2), summary(2, { errors: ["Parse error"] }), summary(3)),
    /^fail.*shows "Parse error"/,
  ],
  ["an error before anything is drawn", frames(summary(1, { errors: ["Parse error"] }), summary(3)), /^pass/],
  ["a smaller picture that stays", frames(summary(9), summary(1), summary(1)), /^pass/],
])("%s", async (...[, runs, expected]) => {
  expect(await judged(noFlicker, runs)).toMatch(expected);
});
