import { expect, test } from "vitest";
import { PLACEHOLDER_KEY } from "../../trace/tools";
import { ask, judged, picture, replaced, result, settled, thrown } from "../evidence.fixture";
import { errorShown } from "./error-shown";

const onError = (events) => ({ plain: [result({}), settled(["Bread"])], "error-result": events });
const withRows = (text) => ({
  plain: [result({ structuredContent: { rows: ["Bread"] } }), settled(["Bread"])],
  "error-result": settled([text]),
  "empty-lists": settled([text]),
});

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
      plain: [result({}), picture("final", ["Bread"]), picture("later", ["Jam"])],
      "error-result": [settled(["That failed"])],
    },
    /^pass/,
  ],
  ["no change", onError([picture("working", ["-"]), settled(["-"])]), /^fail.*before the result/],
  [
    "no change, with the input held back",
    onError([picture("waiting", ["-"]), settled(["-"])]),
    /^fail.*before the result/,
    { host: { delivery: "held-back" } },
  ],
  ["a blank beside a blocked font", onError([replaced("fonts"), settled([])]), /^fail.*shows nothing/],
  ["an empty list", withRows("No rows"), /^fail.*a success whose lists are empty/],
  ["an error for both", withRows("Loading failed"), /^pass/],
  [
    "a message about its own call, before the result",
    onError([ask("tools/call"), picture("working", ["Try again"]), settled(["Try again"])]),
    /^pass/,
  ],
])("%s", async (...[, runs, expected, changes]) => {
  expect(await judged(errorShown, runs, changes)).toMatch(expected);
});
