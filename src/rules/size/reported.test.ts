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

/** A list of 600 px in a scroller. */
const scrolling = (height, measures) => {
  const beyond = { top: 0, right: 0, bottom: Math.max(0, 600 - height), left: 0 };
  const main = { path: "/main:0", ink: undefined, pane: { box: `0,0,720,${height}`, beyond } };
  return settled([main, { path: "/main:0/p:0", text: "Harbour" }], measures);
};

test.each([
  [
    "a pinned scroller in silence",
    { plain: [scrolling(150)], unbounded: [scrolling(1500)] },
    /^fail.*strip of 150 px.*<main> that begins with "Harbour" shows 150 px of its 600 px.*reports no height/,
  ],
  [
    "a pinned scroller that echoes its frame",
    { plain: [size(150), scrolling(110)], unbounded: [scrolling(1460)] },
    /^fail.*100vh.*already has/,
  ],
  ["a scroller that is low by design", { plain: [size(150), scrolling(140)] }, /^pass/],
  ["the same in silence", { plain: [scrolling(140)] }, /^inapplicable/],
  [
    "a pinned scroller with a least height",
    { plain: [size(280), scrolling(280, { frameHeight: 280 })], unbounded: [scrolling(1500)] },
    /^pass/,
  ],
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
