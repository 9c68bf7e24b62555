import { expect, test } from "vitest";
import { judged, picture, size } from "../evidence.fixture";
import { shrinks } from "./shrinks";

const at = (frameHeight, label = "final", inkBottom = 90) => [
  size(frameHeight),
  picture(label, ["A"], { frameHeight, inkBottom }),
];

test.each([
  ["one height", { plain: at(100), unbounded: at(100) }, /^pass/],
  [
    "the starting height",
    { plain: at(150), unbounded: at(1500), "unbounded-from-small": at(150) },
    /^fail: If it starts at 1500 px, it ends at 1500 px instead of 150/,
  ],
  [
    "a height chosen by the context",
    { plain: at(150), unbounded: at(600), "unbounded-from-small": at(600) },
    /^pass/,
  ],
  [
    "content that fills any frame",
    { plain: at(150, "final", 150), unbounded: at(1500, "final", 1500) },
    /^pass/,
  ],
  [
    "fullscreen",
    { plain: at(100), moves: [at(100, "widened"), at(800, "returned")] },
    /^fail: If it has been in fullscreen/,
  ],
])("%s", async (...[, runs, expected]) => {
  expect(await judged(shrinks, runs)).toMatch(expected);
});
