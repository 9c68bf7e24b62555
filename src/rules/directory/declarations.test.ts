import { expect, test } from "vitest";
import { judged } from "../evidence.fixture";
import { declarations } from "./declarations";

const HASHED = `${"a".repeat(32)}.claudemcpcontent.com`;
const withCsp = (csp) => ({ ui: { csp }, "openai/widgetDomain": "https://app.trains.test" });
const verdict = (directory, _meta, server) =>
  judged(declarations, {}, { content: { _meta }, host: { directory }, server });

test.each([
  ["none", {}, /^inapplicable/],
  ["openai", withCsp({}), /^pass$/],
  ["openai", { ui: { domain: "https://trains.test" }, "openai/widgetCSP": {} }, /^pass$/],
  ["openai", { ui: { csp: {} } }, /^fail.*declares no domain/],
  ["openai", { ui: { csp: {}, domain: HASHED } }, /^fail.*unique to the app/],
  ["openai", withCsp(undefined), /^fail.*no content security policy/],
  ["openai", withCsp({ connectDomains: ["https:"] }), /^fail.*admits any host/],
  ["openai", withCsp({ connectDomains: ["https://*.trains.test"] }), /^pass$/],
  ["openai", withCsp({ frameDomains: ["https://maps.trains.test"] }), /^pass.*asks a reason/],
  ["openai", withCsp({ frameDomains: ["https://video.test"] }), /^fail.*video.test, outside/],
  ["anthropic", {}, /^pass$/],
  ["anthropic", withCsp({}), /^pass$/],
  ["anthropic", { ui: { domain: HASHED } }, /^pass$/],
  ["anthropic", { ui: { domain: "trains.test" } }, /^fail.*none or the hash/],
  ["anthropic", { "openai/widgetCSP": { connect_domains: ["https://api.test"] } }, /^fail.*does not read/],
  ["anthropic", withCsp({ frameDomains: ["https://maps.trains.test"] }), /^fail.*restricts frameDomains/],
])("the directory %s, and %j", async (directory, _meta, expected) => {
  expect(await verdict(directory, _meta)).toMatch(expected);
});

test("the hash of another URL", async () => {
  expect(await verdict("anthropic", { ui: { domain: HASHED } }, { urlHash: "b".repeat(64) })).toMatch(
    /^fail/,
  );
});

test("an HTML file has no metadata", async () => {
  expect(await verdict("openai", {}, { standIn: true })).toMatch(/^inapplicable/);
});
