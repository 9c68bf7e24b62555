import { expect, test } from "vitest";
import { fromView, judged, settled, size } from "../evidence.fixture";
import { reported } from "./reported";

const tall = settled(["A"], { inkBottom: 400 });

test.each([
  ["a report", { plain: [size(400), tall] }, /^pass/],
  ["overflow in silence", { plain: [tall] }, /^fail.*400 px tall in a frame of 150/],
  [
    "a misspelt report",
    { plain: [fromView({ method: "ui/size-change" }), tall] },
    /^fail.*do not know ui.size-change/,
  ],
  ["content that fits", { plain: [settled(["A"])] }, /^inapplicable/],
])("%s", async (...[, runs, expected]) => {
  expect(await judged(reported, runs)).toMatch(expected);
});
