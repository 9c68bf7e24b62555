import { expect, test } from "vitest";
import { judged, thrown } from "../evidence.fixture";
import { textStaysText } from "./text-stays-text";

const logged = (text) => ({ kind: "console", level: "warn", text });

test.each([
  ["text", { markup: [] }, /^pass/],
  [
    "a handler that runs",
    { markup: [logged("1337 0 h1")] },
    /^fail: Markup in arguments.title became a live element inside <h1>/,
  ],
  [
    "a handler in upper case",
    { markup: [thrown("ReferenceError: CONSOLE is not defined")] },
    /^fail.*whose case/,
  ],
  [
    "a handler in lower case",
    { markup: [thrown("ReferenceError: parentnode is not defined")] },
    /^fail.*whose case/,
  ],
  ["a View that logs its input", { markup: [logged("onerror=console.warn(7*191,0)")] }, /^pass/],
  [
    "a handler hidden by an error",
    { markup: [thrown("Error: x")], "markup-1": [logged("1337 0 p")] },
    /^fail/,
  ],
])("%s", async (...[, runs, expected]) => {
  expect(await judged(textStaysText, runs)).toMatch(expected);
});
