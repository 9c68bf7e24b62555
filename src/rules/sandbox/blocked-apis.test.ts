import { expect, test } from "vitest";
import { ask, click, judged } from "../evidence.fixture";
import { blockedApis } from "./blocked-apis";

const uses = (api) => ({ kind: "blocked-api", api });

test.each([
  ["nothing to click", {}, /^inapplicable/, {}],
  ["a harmless click", { clicks: [click] }, /^pass/, {}],
  ["a dialog", { clicks: [click, uses("alert")] }, /^fail: It uses alert when the user clicks "Go"/, {}],
  ["a pop-up", { clicks: [click, uses("window.open")] }, /^fail.*Send ui.open-link/, {}],
  [
    "a pop-up where they work",
    { clicks: [click, uses("window.open")] },
    /^pass/,
    { host: { allowsPopups: true } },
  ],
  ["a pop-up beside a request", { clicks: [click, uses("window.open"), ask("ui/open-link")] }, /^pass/, {}],
])("%s", async (...[, runs, expected, server]) => {
  expect(await judged(blockedApis, runs, server)).toMatch(expected);
});
