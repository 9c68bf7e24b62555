import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { AnimationFinisher } from "./animation-finisher";

let animations;

beforeEach(() => {
  animations = [];
  vi.stubGlobal("document", { getAnimations: () => animations });
});
afterEach(() => vi.unstubAllGlobals());

function animate({ target = {}, opacity = 1, endTime = 300, ...state } = {}) {
  const animation = {
    playState: "running",
    playbackRate: 1,
    effect: { target, getComputedTiming: () => ({ endTime }), getKeyframes: () => [{ opacity }] },
    finish: () => (animation.playState = "finished"),
    ...state,
  };
  animations.push(animation);
  return animation;
}

/** Starts each animation when the one before has ended, and returns whether each end needed a frame. */
function framesNeeded(finisher, nowMs, chain) {
  return chain.map((options) => {
    animate(options);
    return finisher.finishAll(nowMs);
  });
}

test.each([
  ["a running animation", {}, "finished", true],
  ["one that runs backwards", { playbackRate: -1 }, "finished", true],
  ["a paused one", { playState: "paused" }, "paused", false],
  ["one that stands still", { playbackRate: 0 }, "running", false],
  ["an endless one", { endTime: Infinity }, "running", false],
  ["one without an effect", { effect: null }, "running", false],
])("deals with %s", (_name, options, playState, needsFrame) => {
  const animation = animate(options);
  const finisher = new AnimationFinisher();
  expect([finisher.finishAll(0), animation.playState]).toEqual([needsFrame, playState]);
  expect(finisher.finishAll(16)).toBe(false);
});

const target = {};
const LOOP = Array(4).fill({ target });

test.each([
  ["three rounds of a loop", LOOP, [true, true, true, false]],
  ["each of many elements", [{}, {}, {}, {}], [true, true, true, true]],
  [
    "each step of a sequence",
    [1, 0.8, 0.6, 0.4].map((opacity) => ({ target, opacity })),
    [true, true, true, true],
  ],
])("asks for frames for %s while time stands still", (_name, chain, expected) => {
  expect(framesNeeded(new AnimationFinisher(), 0, chain)).toEqual(expected);
  expect(animations.filter(({ playState }) => playState !== "finished")).toEqual([]);
});

test("asks for a frame for a fresh animation beside a loop that has had its rounds", () => {
  const finisher = new AnimationFinisher();
  framesNeeded(finisher, 0, LOOP);
  animate({ target });
  expect(framesNeeded(finisher, 0, [{}])).toEqual([true]);
});

test("asks once for the frame that it put off, when time has moved", () => {
  const finisher = new AnimationFinisher();
  framesNeeded(finisher, 0, LOOP);
  expect([0, 16, 16, 32].map((nowMs) => finisher.finishAll(nowMs))).toEqual([false, true, false, false]);
});

test("counts rounds anew when time has moved", () => {
  const finisher = new AnimationFinisher();
  framesNeeded(finisher, 0, LOOP);
  expect(framesNeeded(finisher, 16, LOOP)).toEqual([true, true, true, false]);
});
