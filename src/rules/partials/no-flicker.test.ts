import { expect, test } from "vitest";
import { glance, judged, partial } from "../evidence.fixture";
import { noFlicker } from "./no-flicker";

const frames = (...glances) => ({ shapes: glances.map((seen, step) => [partial({ step }), seen]) });

test.each([
  ["growth", frames(glance(1), glance(5), glance(9)), /^pass/],
  [
    "a blank in between",
    frames(glance(9), glance(1), glance(9)),
    /^fail: It draws \{"step":0\}, but loses its content on \{"step":1\}/,
  ],
  [
    "an error in between",
    frames(glance(2), glance(2, { errors: ["Parse error"] }), glance(3)),
    /^fail.*shows "Parse error"/,
  ],
  ["an error before anything is drawn", frames(glance(1, { errors: ["Parse error"] }), glance(3)), /^pass/],
  ["a smaller picture that stays", frames(glance(9), glance(1), glance(1)), /^pass/],
])("%s", async (...[, runs, expected]) => {
  expect(await judged(noFlicker, runs)).toMatch(expected);
});
