import { expect, test } from "vitest";
import { judged } from "../evidence.fixture";
import { domain } from "./domain";

const hashed = (digit) => `${digit.repeat(32)}.claudemcpcontent.com`;
const setTo = (value, digit) => ({
  host: { domain: "url-hash" },
  content: { _meta: { ui: { domain: value } } },
  server: { urlHash: digit?.repeat(64) },
});

test.each([
  ["a host that takes any", {}, /^inapplicable/, { ...setTo("a.test"), host: {} }],
  ["the right hash", {}, /^pass/, setTo(hashed("a"), "a")],
  ["another hash", {}, /^fail.*set ui\.domain to b{32}/, setTo(hashed("a"), "b")],
  ["a hash that cannot be verified", {}, /^unknown/, setTo(hashed("a"))],
  [
    "another form, which ChatGPT may need",
    {},
    /^fail.*openai.widgetDomain.*for this host alone/,
    setTo("a.test"),
  ],
])("%s", async (...[, runs, expected, server]) => {
  expect(await judged(domain, runs, server)).toMatch(expected);
});
