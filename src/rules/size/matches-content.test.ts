import { expect, test } from "vitest";
import { judged, settled, size } from "../evidence.fixture";
import { matchesContent } from "./matches-content";

const reporting = (height, measures) => ({
  plain: [size(height), settled(["A"], { frameHeight: height, ...measures })],
});

test.each([
  ["a fitting report", reporting(400, { inkBottom: 401 }), /^pass/],
  ["a stale report", reporting(60, { inkBottom: 400 }), /^fail.*60 px.*400 px/],
  ["no height", reporting(0), /^fail.*collapses/],
  ["a squeezed scroller", reporting(40, { squeezedHeight: 500 }), /^fail.*collapses/],
  ["a roomy scroller", reporting(400, { squeezedHeight: 500 }), /^pass/],
  ["the host's cap", reporting(9000, { frameHeight: 5000, inkBottom: 9100 }), /^pass/],
])("%s", async (...[, runs, expected]) => {
  expect(await judged(matchesContent, runs)).toMatch(expected);
});
