import { expect, test } from "vitest";
import { PLACEHOLDER_KEY } from "../../trace/tools";
import { judged, picture, result, settled, thrown } from "../evidence.fixture";
import { errorShown } from "./error-shown";

const onError = (events) => ({ plain: settled(["Bread"]), "error-result": events });

test.each([
  ["a message", onError([settled(["That failed"])]), /^pass/],
  ["an exception", onError([thrown("TypeError: x")]), /^fail.*throws/],
  [
    "a spinner",
    onError([picture("waiting", ["Loading…"]), picture("working", ["Loading…"]), settled(["Loading…"])]),
    /^fail.*busy/,
  ],
  ["the picture of success", onError([settled(["Bread"])]), /^fail.*as it does on success/],
  [
    "the picture of a placeholder, which is no success",
    {
      plain: [result({ _meta: { [PLACEHOLDER_KEY]: "" } }), settled(["No data"])],
      "error-result": [settled(["No data"])],
    },
    /^pass/,
  ],
  [
    "a message where a success keeps changing",
    {
      plain: [picture("final", ["Bread"]), picture("later", ["Jam"])],
      "error-result": [settled(["That failed"])],
    },
    /^pass/,
  ],
  ["no change", onError([picture("working", ["-"]), settled(["-"])]), /^fail.*before the result/],
  [
    "no change, with the input held back",
    onError([picture("waiting", ["-"]), settled(["-"])]),
    /^fail.*before the result/,
  ],
])("%s", async (...[, runs, expected]) => {
  expect(await judged(errorShown, runs)).toMatch(expected);
});
