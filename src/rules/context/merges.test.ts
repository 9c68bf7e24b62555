import { expect, test } from "vitest";
import { judged, picture, settled, thrown } from "../evidence.fixture";
import { merges } from "./merges";

const told = (text) => [settled(["de-DE"]), picture("told-size", ["de-DE"]), picture("told-theme", [text])];
const forGood = (events) => ({ dark: events, "dark-unhurried": events, "dark-untold": told("de-DE") });

test.each([
  ["no change", { dark: told("de-DE") }, /^pass/],
  ["a reset", forGood(told("en-US")), /^fail: A context change that names only theme/],
  [
    "an error",
    forGood([settled(["de-DE"]), thrown("TypeError: x"), picture("told-size", ["de-DE"])]),
    /^fail[^]*throws/,
  ],
  ["a change that comes anyway", { ...forGood(told("en-US")), "dark-untold": told("en-US") }, /^pass/],
  ["a change that passes", { dark: told("en-US"), "dark-unhurried": told("de-DE") }, /^pass/],
])("%s", async (...[, runs, expected]) => {
  expect(await judged(merges, runs)).toMatch(expected);
});
