import { expect, test } from "vitest";
import { judged, settled } from "../evidence.fixture";
import { fitsWidth } from "./fits-width";

test.each([
  ["a rounding error", { moves: settled(["A"], { overflowWidth: 1 }) }, /^pass/],
  ["a wide page", { moves: settled(["A"], { overflowWidth: 240 }) }, /^fail.*600 px wide/],
])("%s", async (...[, runs, expected]) => {
  expect(await judged(fitsWidth, runs)).toMatch(expected);
});
