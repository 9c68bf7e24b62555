import { expect, test } from "vitest";
import { input, judged, picture, replaced, settled } from "../evidence.fixture";
import { usesData } from "./uses-data";

test.each([
  ["text from the input", { plain: [input, settled(["A picnic"])] }, /^pass/],
  ["a figure made from the data", { plain: settled(["3"]), "plain-without-data": settled(["0"]) }, /^pass/],
  ["a lost handler", { plain: [input, settled(["Ready"])] }, /^fail.*looks the same with and without/],
  [
    "a heading that the data repeats",
    { plain: [picture("waiting", ["A picnic"]), input, settled(["A picnic"])] },
    /^fail/,
  ],
  ["a placeholder", { plain: [replaced("real-result"), settled(["Ready"])] }, /^unknown/],
])("%s", async (_name, events, expected) => {
  expect(await judged(usesData, events)).toMatch(expected);
});
