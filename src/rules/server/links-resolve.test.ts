import { expect, test } from "vitest";
import { judged, message, result } from "../evidence.fixture";
import { linksResolve } from "./links-resolve";

const UNKNOWN = "ui://viewlab/no-such-resource";
const error = (code) => [message("server", "host", { id: 1, error: { code, message: "No" } })];
const found = [message("server", "host", { id: 1, result: { contents: [{ text: "" }] } })];
const linking = (uri) => ({
  plain: [result({ content: [{ type: "resource_link", uri }] })],
  [UNKNOWN]: error(-32602),
});

test.each([
  ["a link that resolves", { ...linking("a://1"), "a://1": found }, /^pass/],
  ["one that does not", { ...linking("a://1"), "a://1": error(-32602) }, /^fail: The result links to a:..1/],
  ["a link to the web", linking("https://a.test"), /^pass/],
  ["the former code", { ...linking("https://a.test"), [UNKNOWN]: error(-32002) }, /^pass/],
  ["an internal error", { [UNKNOWN]: error(-32603) }, /^fail.*the error -32603/],
  ["a result for anything", { [UNKNOWN]: found }, /^fail.*gets a result/],
])("%s", async (...[, runs, expected]) => {
  expect(await judged(linksResolve, runs)).toMatch(expected);
});
