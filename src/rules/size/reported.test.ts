import { expect, test } from "vitest";
import { fromView, judged, settled, size, toView } from "../evidence.fixture";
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

const preferring = (ui) => ({ content: { _meta: { ui: { preferredDisplayMode: "fullscreen", ...ui } } } });
const startsFullscreen = toView({ id: 1, result: { hostContext: { displayMode: "fullscreen" } } });

test("a View that prefers fullscreen is judged by what it does inline", async () => {
  const plain = [startsFullscreen, tall];
  expect(await judged(reported, { plain, "plain-inline": [size(400), tall] }, preferring())).toMatch(/^pass/);
  expect(await judged(reported, { plain, "plain-inline": [tall] }, preferring())).toMatch(/^fail/);
  const onlyFullscreen = preferring({ availableDisplayModes: ["fullscreen"] });
  expect(await judged(reported, { plain }, onlyFullscreen)).toMatch(/^inapplicable.*outside the inline mode/);
});
