import { expect, test } from "vitest";
import { ask, judged } from "../evidence.fixture";
import { displayMode } from "./display-mode";

const pip = ask("ui/request-display-mode", { mode: "pip" });

test.each([
  ["no request", {}, /^inapplicable/, {}],
  ["a request behind a check", { clicks: [pip] }, /^pass/, {}],
  [
    "one that the host does not list, but has",
    { clicks: [pip] },
    /^pass/,
    { host: { listsDisplayModes: false } },
  ],
  ["one without", { clicks: [pip], "clicks-spare": [pip] }, /^fail.*offers only: inline/, {}],
  [
    "a mode that the resource leaves out",
    { clicks: [ask("ui/initialize", { appCapabilities: { availableDisplayModes: ["pip"] } }), pip] },
    /^fail.*declared only: inline/,
    { content: { _meta: { ui: { availableDisplayModes: ["inline"] } } } },
  ],
])("%s", async (...[, runs, expected, server]) => {
  expect(await judged(displayMode, runs, server)).toMatch(expected);
});
