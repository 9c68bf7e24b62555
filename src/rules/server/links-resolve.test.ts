import { expect, test } from "vitest";
import { answered, judged, message } from "../evidence.fixture";
import { linksResolve } from "./links-resolve";

const error = [message("server", "host", { id: 1, error: { code: -32602, message: "No" } })];
const found = [message("server", "host", { id: 1, result: { contents: [{ text: "" }] } })];
const linking = (uri) => ({
  call: answered({ result: { content: [{ type: "resource_link", name: "A", uri }] } }),
});

test.each([
  ["a link that resolves", { ...linking("a://1"), "a://1": found }, /^pass/],
  ["one that does not", { ...linking("a://1"), "a://1": error }, /^fail: The result links to a:..1.*: No\./],
  ["one that gets no answer", linking("a://1"), /^fail.*there is no answer/],
  ["a link to the web", linking("https://a.test"), /^inapplicable/],
])("%s", async (...[, runs, expected]) => {
  expect(await judged(linksResolve, runs)).toMatch(expected);
});
