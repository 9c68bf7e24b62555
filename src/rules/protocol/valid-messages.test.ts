import { expect, test } from "vitest";
import { ask, fromView, judged, size } from "../evidence.fixture";
import { validMessages } from "./valid-messages";

test.each([
  ["valid messages", { plain: [size(0), ask("ui/open-link", { url: "https://a.test" })] }, /^pass/],
  ["a negative size", { stream: [size(-1)] }, /^fail.*params.height is -1/],
  ["a size with a unit", { plain: [size("10px")] }, /^fail.*params.height is "10px"/],
  ["a missing field", { clicks: [ask("tools/call")] }, /^fail.*params.name is missing/],
  ["a request without an id", { plain: [fromView({ method: "tools/list" })] }, /^fail.*needs an id/],
  ["a null result", { plain: [fromView({ id: 1, result: null })] }, /^fail.*result is null/],
  ["other traffic", { plain: [{ ...size(1), message: { source: "devtools" } }] }, /^pass/],
  [
    "one block as the spec shows it",
    { plain: [ask("ui/message", { role: "user", content: { type: "text", text: "Hi" } })] },
    /^pass/,
  ],
])("%s", async (...[, runs, expected]) => {
  expect(await judged(validMessages, runs)).toMatch(expected);
});
