import { expect, test } from "vitest";
import { judged, settled } from "../evidence.fixture";
import { reachable } from "./reachable";

const cut = (cutOff) => settled([{ text: "Total", cutOff }]);

test.each([
  ["scrolling", { fixed: settled(["A"]) }, /^pass/],
  ["text beyond the frame", { fixed: cut("frame") }, /^fail.*"Total" can be neither/],
  ["text that a low box hides", { fixed: cut("box"), "unbounded-frozen": settled(["Total"]) }, /^fail/],
  ["clamped text", { fixed: cut("box"), "unbounded-frozen": cut("box") }, /^pass/],
])("%s", async (...[, runs, expected]) => {
  expect(await judged(reachable, runs)).toMatch(expected);
});
