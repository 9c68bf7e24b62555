import { expect, test } from "vitest";
import { bundleView } from "./bundle";

const SDK = "theSdk();";
const bundle = (html, others = {}) => bundleView({ "view.html": html, "server.json": "", ...others }, SDK);
const lineOf = (text, part) => text.split("\n").findIndex((line) => line.includes(part));

test.each([
  ['import { App } from "@modelcontextprotocol/ext-apps";', "const { App } = McpApps;"],
  ["import{App as A}from'@modelcontextprotocol/ext-apps'", "const {App: A} = McpApps"],
  ['import * as sdk from "@modelcontextprotocol/ext-apps";', "const sdk = McpApps;"],
  [
    'import {\n  App, // the View\n  b,\n} from "@modelcontextprotocol/ext-apps";',
    "const { App, b, } = McpApps",
  ],
])("links %s", (statement, expected) => {
  const source = `${statement}\nnextLine();`;
  expect(bundle(source)).toContain(expected);
  expect(bundle(source)).toContain(SDK);
  expect(lineOf(bundle(source), "nextLine")).toBe(lineOf(source, "nextLine"));
});

test("leaves a View that needs nothing as it is", () => {
  const source = '<link rel="stylesheet" href="absent.css">\n<img src="https://example.com/a.svg">';
  expect(bundle(source, { "a.svg": "<svg/>" })).toBe(source);
});

test("inlines style sheets and pictures without moving a line", () => {
  const source = '<link\n  rel="stylesheet" href="./a.css" />\n<img src="a.svg">';
  expect(bundle(source, { "a.css": 'p {\n  content: "$&";\n}', "a.svg": "<svg>\n</svg>" })).toBe(
    '<style>p { content: "$&"; }</style>\n\n<img src="data:image/svg+xml,%3Csvg%3E%0A%3C%2Fsvg%3E">',
  );
});
