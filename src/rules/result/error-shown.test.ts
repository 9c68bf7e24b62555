import { expect, test } from "vitest";
import { PLACEHOLDER_KEY } from "../../trace/tools";
import { ask, judged, picture, replaced, result, settled, thrown, toView } from "../evidence.fixture";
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

const answer = (structuredContent) => [
  ask("tools/call", { name: "look-up" }),
  toView({ id: 7, result: { content: [], structuredContent } }),
];
const fetching = (onFailure, onEmpty = "No rows") => ({
  plain: [result({}), answer({ rows: ["Bread"] }), settled(["Orders", "Bread"])],
  "error-result": settled(["That failed"]),
  "error-answers": onFailure,
  "empty-answers": settled(["Orders", onEmpty].filter(Boolean)),
});

test.each([
  ["a message", fetching(settled(["Orders", "Try again later"])), /^pass/],
  ["an empty list", fetching(settled(["Orders", "No rows"])), /^fail.*its own calls.*says "No rows"/],
  ["an extra that is left out", fetching(settled(["Orders"]), ""), /^pass/],
  ["an exception, which another rule reports", fetching([thrown("TypeError: x"), settled([])]), /^pass/],
  [
    "a spinner",
    fetching([picture("waiting", ["Loading…"]), picture("working", ["Loading…"]), settled(["Loading…"])]),
    /^fail.*its own calls.*busy/,
  ],
  [
    "an empty list when the tool fails too",
    { ...fetching([]), "error-result": settled(["No rows"]), "empty-lists": settled(["No rows"]) },
    /^fail: Given a result.*lists are empty/,
  ],
])("when its own call fails: %s", async (_name, runs, expected) => {
  expect(await judged(errorShown, runs)).toMatch(expected);
});
