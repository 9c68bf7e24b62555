import { expect, test } from "vitest";
import { glance, judged, partial } from "../evidence.fixture";
import { progressive } from "./progressive";

test.each([
  ["ignored partials", { shapes: [partial({}), glance(0)] }, /^inapplicable/],
  [
    "some changes",
    { shapes: [partial({}), glance(0), partial({ title: "A" }), glance(1), glance(1)] },
    /^pass: 1 of 2 sampled partials changed the picture, the first at 42%/,
  ],
])("%s", async (...[, runs, expected]) => {
  expect(await judged(progressive, runs)).toMatch(expected);
});
