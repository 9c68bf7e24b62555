import { expect, test } from "vitest";
import { input, judged, picture } from "../evidence.fixture";
import { keepsUp } from "./keeps-up";

const ends = (measures, atMs = 0) => [input, { ...picture("later", ["A"], measures), atMs }];

test.each([
  ["a short debounce", { plain: ends({}), burst: ends({ changedAtMs: 300 }) }, /^pass/],
  ["a queue", { plain: ends({}), burst: ends({ changedAtMs: 3200 }) }, /^fail.*3.2 s later/],
  ["busy-waiting", { plain: ends({}), burst: ends({ spunMs: 4000 }) }, /^fail/],
  [
    "real work",
    { plain: ends({}, 200), burst: ends({}, 5000), "burst-alone": ends({}, 5000) },
    /^fail.*over 3 s/,
  ],
  [
    "load from other mounts",
    { plain: ends({}, 200), burst: ends({}, 5000), "burst-alone": ends({}, 2000) },
    /^pass/,
  ],
  ["a slow machine", { plain: ends({}, 4000), burst: ends({}, 5000) }, /^pass/],
  [
    "an endless animation",
    { plain: ends({ changedAtMs: 6000 }), burst: ends({ changedAtMs: 6000 }) },
    /^pass/,
  ],
])("%s", async (...[, runs, expected]) => {
  expect(await judged(keepsUp, runs)).toMatch(expected);
});
