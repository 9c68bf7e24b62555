import { expect, test } from "vitest";
import { judged, picture, settled, thrown } from "../evidence.fixture";
import { merges } from "./merges";

const told = (text) => [settled(["de-DE"]), picture("told-size", ["de-DE"]), picture("told-theme", [text])];

test.each([
  ["no change", { dark: told("de-DE") }, /^pass/],
  ["a reset", { dark: told("en-US") }, /^fail: A change that names only theme/],
  [
    "an error",
    { dark: [settled(["de-DE"]), thrown("TypeError: x"), picture("told-size", ["de-DE"])] },
    /^fail[^]*throws/,
  ],
  ["a change that comes anyway", { dark: told("en-US"), "dark-untold": told("en-US") }, /^pass/],
])("%s", async (...[, runs, expected]) => {
  expect(await judged(merges, runs)).toMatch(expected);
});
