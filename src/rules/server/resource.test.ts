import { expect, test } from "vitest";
import { judged } from "../evidence.fixture";
import { resource } from "./resource";

test.each([
  ["a document", {}, /^pass/, {}],
  ["a blob", {}, /^pass/, { content: { text: undefined, blob: btoa("<html></html>") } }],
  [
    "another scheme",
    {},
    /^fail.*must start with ui:/,
    { tool: { _meta: { ui: { resourceUri: "https://a.test" } } } },
  ],
  ["an error", {}, /^fail.*Not here/, { reply: { error: { code: -32602, message: "Not here" } } }],
  ["no content", {}, /^fail.*no content/, { reply: { result: { contents: [] } } }],
  ["another type", {}, /^fail.*MIME type text.html\./, { content: { mimeType: "text/html" } }],
  ["a file name", {}, /^fail.*holds no HTML/, { content: { text: "dist/view.html" } }],
  ["a fragment", {}, /^pass/, { content: { text: "<div>Hi</div>" } }],
])("%s", async (...[, runs, expected, server]) => {
  expect(await judged(resource, runs, server)).toMatch(expected);
});
