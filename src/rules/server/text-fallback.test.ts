import { expect, test } from "vitest";
import { answered, judged, lacks } from "../evidence.fixture";
import { textFallback } from "./text-fallback";

const saying = (text) => ({ call: answered({ result: { content: [{ type: "text", text }] } }) });

test.each([
  ["a sentence", saying("3 items"), /^pass/],
  ["no content", { call: answered({ result: {} }) }, /^fail.*no content/],
  ["an empty object", saying(" {} "), /^fail/],
  ["no call", { call: [lacks("result")] }, /^unknown/],
  ["a result from the user", {}, /^inapplicable/, { resultSupplied: true }],
  [
    "a tool for the View alone",
    saying(""),
    /^inapplicable/,
    { tool: { _meta: { ui: { visibility: ["app"] } } } },
  ],
])("%s", async (...[, runs, expected, changes]) => {
  expect(await judged(textFallback, runs, changes)).toMatch(expected);
});
