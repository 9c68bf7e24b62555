import { expect, test } from "vitest";
import { judged, partial, picture, settled, thrown } from "../evidence.fixture";
import { converges } from "./converges";

test.each([
  ["the same picture", { plain: settled(["A"]), stream: settled(["A"]) }, /^pass/],
  ["a leftover", { plain: settled(["A"]), stream: settled(["A", "Dra"]) }, /^fail.*\n\+ <p> "Dra"/],
  [
    "another order",
    { plain: settled(["A", "B"]), burst: settled(["B", "A"]) },
    /^fail.*\n- <p> "A" comes first/,
  ],
  [
    "a running clock",
    { plain: [picture("final", ["1"]), picture("later", ["2"])], stream: settled(["5"]) },
    /^pass/,
  ],
  [
    "a random pick",
    { plain: settled(["A"]), stream: settled(["B"]), "plain-reseeded": settled(["C"]) },
    /^pass/,
  ],
  [
    "what an error left, whatever partials/no-errors says",
    { plain: settled(["A"]), stream: [partial({}), thrown("Error: x"), settled(["B"])] },
    /^fail/,
  ],
])("%s", async (...[, runs, expected]) => {
  expect(await judged(converges, runs)).toMatch(expected);
});
