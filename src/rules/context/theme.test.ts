import { expect, test } from "vitest";
import { judged, settled } from "../evidence.fixture";
import { theme } from "./theme";

const inColour = (colour) => settled([{ text: "A", looks: `color: ${colour}` }]);

test.each([
  ["the same", { dark: inColour("white"), switched: inColour("white") }, /^pass/],
  [
    "an ignored switch",
    { dark: inColour("white"), switched: inColour("black") },
    /^fail[^]*\+ <p> "A" color: black/,
  ],
])("%s", async (...[, runs, expected]) => {
  expect(await judged(theme, runs)).toMatch(expected);
});
