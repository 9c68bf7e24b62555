import { expect, test } from "vitest";
import { judged, settled } from "../evidence.fixture";
import { legible } from "./legible";

const faint = (text, contrast) => settled([{ text, contrast }]);

test.each([
  ["muted text", { dark: faint("Total", 2.5) }, /^pass/, {}],
  [
    "dark on dark",
    { dark: faint("Total", 1.1) },
    /^fail: On a dark host, <p> "Total" has a contrast of 1.1/,
    {},
  ],
  ["a faint separator", { dark: faint("·", 1.1) }, /^pass/, {}],
  [
    "a poor fallback",
    { "dark-unstyled": faint("Total", 1.1) },
    /^fail.*no style variables/,
    { content: { text: "<p style='color: var(--color-text-primary)'>" } },
  ],
])("%s", async (...[, runs, expected, server]) => {
  expect(await judged(legible, runs, server)).toMatch(expected);
});
