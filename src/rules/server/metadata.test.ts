import { expect, test } from "vitest";
import { judged, TOOL } from "../evidence.fixture";
import { metadata } from "./metadata";

const onResource = (ui) => ({ content: { _meta: { ui } } });
const onTool = (ui) => ({ tool: { _meta: { ui: { ...TOOL._meta.ui, ...ui } } } });
const csp = (...connectDomains) => ({ csp: { connectDomains } });

test.each([
  ["origins", /^pass$/, onResource(csp("https://*.a.test:8443"))],
  ["a path", /^pass$/, onResource(csp("https://a.test/api/"))],
  ["a host without a scheme", /^fail.*is not an origin/, onResource(csp("a.test"))],
  ["a keyword", /^pass.*no meaning to: blob:/, onResource(csp("blob:"))],
  ["an unknown list", /^pass.*no meaning to: workerDomains/, onResource({ csp: { workerDomains: [] } })],
  [
    "unknown modes",
    /^pass$/,
    onResource({ availableDisplayModes: ["modal"], preferredDisplayMode: "modal" }),
  ],
  ["a wrong type", /^fail.*prefersBorder is "yes"/, onResource({ prefersBorder: "yes" })],
  ["a wrong visibility", /^fail.*visibility.0 is "all"/, onTool({ visibility: ["all"] })],
  [
    "permissions on the tool alone",
    /^fail.*declare camera. Move it/,
    onTool({ permissions: { camera: {} } }),
  ],
  [
    "a copy on the tool",
    /^pass$/,
    { ...onTool(csp("https://a.test")), ...onResource(csp("https://a.test")) },
  ],
  ["empty lists on the tool", /^pass$/, onTool(csp())],
  [
    "more on the tool than on the resource",
    /^fail.*declare https:..b.test\./,
    { ...onTool(csp("https://a.test", "https://b.test")), ...onResource(csp("https://a.test")) },
  ],
  ["two Views", /^fail.*two Views/, { tool: { _meta: { ...TOOL._meta, "ui/resourceUri": "ui://b" } } }],
])("%s", async (_name, expected, server) => {
  expect(await judged(metadata, {}, server)).toMatch(expected);
});
