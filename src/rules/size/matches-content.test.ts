import { expect, test } from "vitest";
import { judged, settled, size, toView } from "../evidence.fixture";
import { matchesContent } from "./matches-content";

const reporting = (height, measures) => ({
  plain: [size(height), settled(["A"], { frameHeight: height, ...measures })],
});

/** It reports whatever height the frame has. */
const pinned = (atOnce) => ({
  plain: [size(380), settled(["A", "B"], { frameHeight: 380 })],
  unbounded: [{ kind: "resize", cause: "nudge", height: 430 }, size(430)],
  immediate: settled(atOnce, { frameHeight: 150 }),
});

const narrow = (measures, before = [], after = []) => ({
  ...reporting(200, { inkBottom: 200 }),
  moves: [...before, size(200), settled(["A"], { frameHeight: 200, ...measures }), ...after],
});
const fullscreen = toView({
  method: "ui/notifications/host-context-changed",
  params: { displayMode: "fullscreen" },
});
const echo = { unbounded: [{ kind: "resize", cause: "nudge", height: 430 }, size(430)] };

test.each([
  ["a fitting report", reporting(400, { inkBottom: 401 }), /^pass/],
  ["a stale report", reporting(60, { inkBottom: 400 }), /^fail.*60 px.*400 px/],
  ["no height", reporting(0), /^fail.*collapses/],
  ["a squeezed scroller", reporting(40, { squeezedHeight: 500 }), /^fail.*collapses/],
  ["a roomy scroller", reporting(400, { squeezedHeight: 500 }), /^pass/],
  ["the host's cap", reporting(9000, { frameHeight: 5000, inkBottom: 9100 }), /^pass/],
  ["text that wraps on a phone", narrow({ inkBottom: 320 }), /^fail.*360 px wide.*200 px.*320 px.*wraps/],
  ["the same, with a later visit to fullscreen", narrow({ inkBottom: 320 }, [], [fullscreen]), /^fail/],
  ["a View that goes fullscreen on a phone", narrow({ inkBottom: 320 }, [fullscreen]), /^pass/],
  ["a 100vh page that overflows on a phone", { ...narrow({ inkBottom: 320 }), ...echo }, /^fail.*100vh/],
  ["a 100vh page that overflows", { ...reporting(150, { inkBottom: 400 }), ...echo }, /^fail.*100vh/],
  ["a chart that the viewport squeezes", pinned(["A"]), /^fail.*stays 150 px high.*100vh/],
  ["a page that only has less space left over", pinned(["A", "B"]), /^pass/],
])("%s", async (...[, runs, expected]) => {
  expect(await judged(matchesContent, runs)).toMatch(expected);
});
