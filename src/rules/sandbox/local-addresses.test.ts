import { expect, test } from "vitest";
import { judged } from "../evidence.fixture";
import { localAddresses } from "./local-addresses";

const request = (url) => [{ kind: "request", method: "GET", url }];

test.each([
  ["a script", '<script src="http://localhost:5173/a.js"></script>', [], /^fail.*5173\/a.js.*loopback/],
  [
    "a background",
    "<style>p{background:url(//10.0.0.8/a.png?key=1)}</style>",
    [],
    /^fail.*a.png\. .*private/,
  ],
  ["a public file", '<img src="https://cdn.test/localhost.png">', [], /^pass/],
  [
    "a library's string",
    `<script>new URL(a, "http://localhost"); b = ' src="http://localhost"'</script>`,
    [],
    /^pass/,
  ],
  ["a comment", '<!-- <script src="http://localhost/a.js"></script> --><p>', [], /^pass/],
  ["a text", "<p>Open http://localhost:3000", [], /^pass/],
  [
    "a script's request",
    '<script>fetch("http://127.0.0.1:8000/rows")</script>',
    request("http://127.0.0.1:8000/rows"),
    /^fail: The View requests/,
  ],
  ["an address from the data", "<p>", request("http://192.168.0.1/a.png"), /^pass/],
])("%s", async (_name, text, plain, expected) => {
  expect(await judged(localAddresses, { plain }, { content: { text } })).toMatch(expected);
});

test.each([
  [{ ui: { csp: { connectDomains: ["ws://localhost:*", 7] } } }, /^fail.*csp.connectDomains/],
  [{ "openai/widgetCSP": { resource_domains: ["http://192.168.1.2"] } }, /^fail.*widgetCSP/],
  [{ ui: { csp: { connectDomains: ["https://api.test"] } } }, /^pass/],
])("the policy %j", async (_meta, expected) => {
  expect(await judged(localAddresses, {}, { content: { _meta } })).toMatch(expected);
});

test("a host that is named twice is one finding", async () => {
  const _meta = { ui: { csp: { resourceDomains: ["http://localhost:1"] } } };
  const content = { text: '<img src="http://localhost:1/a.png">', _meta };
  expect((await judged(localAddresses, {}, { content })).match(/loopback/g)).toHaveLength(1);
});
