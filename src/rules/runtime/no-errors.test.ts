import { expect, test } from "vitest";
import { judgeOf } from "../../judge/verdict";
import {
  ask,
  clickOn,
  factsWith,
  halt,
  input,
  judged,
  lacks,
  playing,
  replaced,
  teardown,
  teardownReply,
  thrown,
  toView,
} from "../evidence.fixture";
import { noErrors } from "./no-errors";

const error = thrown("TypeError: x");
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
    /^fail: The View throws when the user clicks "Sort": TypeError/,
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

/** A View that throws once all of these have been clicked, the last of them last. */
async function pathFoundTo(needed, history) {
  const play = async (scenario) => {
    const done = scenario.steps.flatMap(({ action }) => action?.on ?? []);
    const throws = needed.every((name) => done.includes(name)) && done.at(-1) === needed.at(-1);
    const replayed = [
      ...done.map((_name, at) => clickOn(...done.slice(0, at + 1))),
      ...(throws ? [error] : []),
    ];
    return playing({
      clicks: [...history, error],
      [scenario.name]: scenario.name === "clicks" ? [...history, error] : replayed,
    })(scenario);
  };
  const { faults } = await judgeOf(await factsWith(), play)(noErrors);
  return faults?.[0].steps.map(({ on }) => on);
}

test("an error after a dead end counts if it comes without that too", async () => {
  const history = [clickOn("Save"), replaced("answers"), clickOn("Sort")];
  expect(await pathFoundTo(["Sort"], history)).toEqual(["Sort"]);
  expect(await pathFoundTo(["Save", "Sort"], history)).toBeUndefined();
});

test("an error that takes an earlier action gets a path with just that", async () => {
  const history = [..."ABCDEFG"].map((name) => clickOn(name));
  expect(await pathFoundTo(["C", "G"], history)).toEqual(["C", "G"]);
});
