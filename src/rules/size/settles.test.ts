import { expect, test } from "vitest";
import { judged, picture, size } from "../evidence.fixture";
import { settles } from "./settles";

const series = (height) => Array.from({ length: 12 }, (_, step) => height(step));
const growing = series((step) => 366 + step * 16);
const afterNudge = (heights) => ({
  unbounded: [size(300), { kind: "resize", height: 350, cause: "nudge" }, heights.map(size)],
});

test.each([
  ["its own height again", afterNudge([300]), /^pass/],
  ["an echo of the frame", afterNudge([350]), /^pass/],
  ["one height, repeated", afterNudge(series(() => 300)), /^pass/],
  ["growth", afterNudge(series((step) => 366 + step * 16)), /^fail.*grows without end: 350, 366, 382/],
  ["creep", afterNudge(series((step) => 349 - step)), /^fail.*creeps/],
  ["oscillation", afterNudge(series((step) => 300 + (step % 2) * 20)), /^fail.*swings/],
  ["growth off the scale", afterNudge([35_000, 3_500_000]), /^fail/],
  [
    "a live log",
    {
      ...afterNudge(growing),
      "unbounded-frozen": [picture("final", ["A"]), growing.map(size), picture("later", ["A", "B"])],
    },
    /^pass/,
  ],
  ["no reports", {}, /^inapplicable/],
])("%s", async (...[, runs, expected]) => {
  expect(await judged(settles, runs)).toMatch(expected);
});
