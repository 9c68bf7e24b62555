import { expect, test } from "vitest";
import { judged, partial, summary } from "../evidence.fixture";
import { progressive } from "./progressive";

test.each([
  ["ignored partials", { shapes: [partial({}), summary(0)] }, /^inapplicable/],
  [
    "some changes",
    { shapes: [partial({}), summary(0), partial({ title: "A" }), summary(1), summary(1)] },
    /^pass: 1 of 2 sampled partials changed the picture, the first at 42%/,
  ],
])("%s", async (...[, runs, expected]) => {
  expect(await judged(progressive, runs)).toMatch(expected);
});
