import { expect, test } from "vitest";
import { halt, judged, settled } from "../evidence.fixture";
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

const withQuery = {
  content: { text: "<!doctype html><style>@media (prefers-color-scheme: dark) {}</style>" },
};
const themed = (untold) => ({
  plain: inColour("black"),
  dark: inColour("white"),
  switched: inColour("white"),
  "switched-untold": untold,
});
const neverPlayed = [halt("skipped")];
const inColours = (...colours) =>
  settled(colours.map((colour) => ({ text: "A", looks: `color: ${colour}` })));

test.each([
  ["a theme by media query", themed(inColour("white")), /^fail.*prefers-color-scheme/],
  ["a query that yields to the host", themed(inColour("black")), /^pass/],
  [
    "no dark theme, which takes no further mount",
    { ...themed(neverPlayed), plain: inColour("white") },
    /^pass/,
  ],
  [
    "a query that tints one text of three",
    {
      plain: inColours("black", "black", "red"),
      dark: inColours("white", "white", "pink"),
      switched: inColours("white", "white", "pink"),
      "switched-untold": inColours("black", "black", "pink"),
    },
    /^pass/,
  ],
])("%s", async (...[, runs, expected]) => {
  expect(await judged(theme, runs, withQuery)).toMatch(expected);
});

test("the query is looked for in the HTML and in loaded style sheets, and without it nothing more is played", async () => {
  expect(await judged(theme, themed(neverPlayed))).toMatch(/^pass/);
  const sheet = { kind: "snapshot", newSheets: ["@media (prefers-color-scheme: dark) {}"] };
  const runs = { ...themed(inColour("white")), switched: [sheet, inColour("white")] };
  expect(await judged(theme, runs)).toMatch(/^fail/);
});
