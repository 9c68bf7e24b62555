import { expect, test } from "vitest";
import {
  ask,
  halt,
  input,
  judged,
  lacks,
  replaced,
  teardown,
  teardownReply,
  thrown,
  toView,
} from "../evidence.fixture";
import { noErrors } from "./no-errors";

const error = thrown("TypeError: x");
const clickOn = (target) => ({ kind: "click", target });
const themeChange = toView({ method: "ui/notifications/host-context-changed", params: { theme: "dark" } });
const refusal = toView({ id: 7, error: { code: -32601, message: "No" } });
const afterDeadEnd = [clickOn("Save"), replaced("answers"), clickOn("Sort"), error];

test.each([
  ["a quiet run", { plain: [input] }, /^pass/],
  [
    "an error",
    { plain: [input, thrown("TypeError: x", "view.html:41")] },
    /^fail: The View throws after ui.notifications.tool-input: TypeError: x at view.html:41/,
  ],
  ["one in every scenario", { plain: [error], dark: [error] }, /^fail: [^:]*starts: TypeError: x. [^:]*$/],
  ["an error after our refusal", { plain: [replaced("answers"), thrown("Error: denied")] }, /^unknown/],
  ["an error before our refusal", { plain: [thrown("Error: x"), replaced("answers")] }, /^fail/],
  ["a read of a placeholder", { plain: [replaced("real-result"), error] }, /^unknown/],
  ["a missing name beside one", { plain: [replaced("real-result"), thrown("ReferenceError: x")] }, /^fail/],
  ["an error beside a blocked font", { plain: [replaced("fonts"), error] }, /^fail/],
  ["an error after removal", { plain: [teardown, teardownReply, error] }, /^pass/],
  ["a run without a result", { plain: [lacks("result")] }, /^unknown/],
  [
    "a refused handshake",
    { plain: [ask("ui/initialize"), refusal, error, halt("no-handshake")] },
    /^unknown/,
  ],
  [
    "a theme change",
    { switched: [themeChange, error] },
    /^fail.*host-context-changed \{"theme":"dark"\}: TypeError/,
  ],
  ["a second mount", { remount: [error] }, /^fail.*when it is mounted again/],
  [
    "a click",
    { clicks: [clickOn("Sort"), error] },
    /^fail: The View throws after a click on Sort: TypeError/,
  ],
  [
    "a click, with made-up arguments",
    { clicks: [replaced("real-arguments"), clickOn("Sort"), error] },
    /^fail/,
  ],
  [
    "one that parses them",
    { clicks: [replaced("real-arguments"), clickOn("Open"), thrown("TypeError: Invalid URL")] },
    /^unknown/,
  ],
  ["a click whose call we withheld", { clicks: [clickOn("Save"), replaced("answers"), error] }, /^pass/],
  [
    "one whose request the host refused",
    { clicks: [clickOn("Send"), ask("ui/message"), refusal, error] },
    /^pass/,
  ],
  ["a later click that needed that answer", { clicks: afterDeadEnd }, /^pass/],
  [
    "one that throws anyway",
    { clicks: afterDeadEnd, "clicks-fewer": [clickOn("Sort"), error] },
    /^fail.*click on Sort/,
  ],
  ["Node's globals", { plain: [thrown("ReferenceError: process is not defined")] }, /^fail.*only in Node/],
])("%s", async (...[, runs, expected]) => {
  expect(await judged(noErrors, runs)).toMatch(expected);
});

test("a change that this host never sends is not held against the View", async () => {
  const host = { contextChanges: "none" };
  expect(await judged(noErrors, { switched: [themeChange, error] }, { host })).toBe("pass");
});

test("names a bundle that a closing tag has cut short", async () => {
  const content = { text: '<script>\nx = "</script>";</script>' };
  expect(await judged(noErrors, { plain: [thrown("SyntaxError: x")] }, { content })).toMatch(
    /^fail.*<\/script> inside an inlined script, at line 2/,
  );
});
