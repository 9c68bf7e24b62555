import { expect, test } from "vitest";
import { judged, settled, thrown } from "../evidence.fixture";
import { textStaysText } from "./text-stays-text";

const ran = thrown("ReferenceError: _1337_0 is not defined");
const image = settled([{ path: "/body:0/h1:0/img:0", looks: "color: red; src: data:,0" }]);

test.each([
  ["text", { markup: [] }, /^pass/],
  [
    "a handler that runs",
    { markup: [ran, image] },
    /^fail: Markup in arguments.title became a live element inside <h1>/,
  ],
  [
    "one whose element is out of sight",
    { markup: [ran] },
    /^fail: Markup in arguments.title became a live element, and/,
  ],
  ["a View that throws its input", { markup: [thrown("Error: <img onerror=_1337_0>")] }, /^pass/],
  ["a handler hidden by an error", { markup: [thrown("Error: x")], "markup-1": [ran] }, /^fail/],
  ["errors alone", { markup: [thrown("Error: x")], "markup-1": [thrown("Error: x")] }, /^unknown/],
])("%s", async (...[, runs, expected]) => {
  expect(await judged(textStaysText, runs)).toMatch(expected);
});
