import { expect, test } from "vitest";
import { judged } from "../evidence.fixture";
import { metadata } from "./metadata";

const onResource = (ui) => ({ content: { _meta: { ui } } });

test.each([
  ["origins", {}, /^pass/, onResource({ csp: { connectDomains: ["https://*.a.test:8443"] } })],
  ["a path", {}, /^fail.*is no origin/, onResource({ csp: { connectDomains: ["https://a.test/api"] } })],
  [
    "a misspelt list",
    {},
    /^fail: Hosts ignore _meta.ui.csp.connect_domains/,
    onResource({ csp: { connect_domains: [] } }),
  ],
  ["a wrong type", {}, /^fail.*prefersBorder is "yes"/, onResource({ prefersBorder: "yes" })],
  ["permissions on the tool", {}, /^fail.*Move it/, { tool: { _meta: { ui: { permissions: {} } } } }],
  [
    "two Views",
    {},
    /^fail.*two Views/,
    { tool: { _meta: { ui: { resourceUri: "ui://a" }, "ui/resourceUri": "ui://b" } } },
  ],
])("%s", async (...[, runs, expected, server]) => {
  expect(await judged(metadata, runs, server)).toMatch(expected);
});
