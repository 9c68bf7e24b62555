import { expect, test } from "vitest";
import { click, halt, judged, partial, replaced } from "../evidence.fixture";
import { responsive } from "./responsive";

test.each([
  ["runs that end", {}, /^pass/],
  ["a hang", { shapes: [partial({ a: "" }), halt("hang")] }, /^fail.*tool-input-partial.*"a":""/],
  ["a flood", { plain: [halt("flood")] }, /^fail/],
  ["retries after our refusal", { stream: [replaced("answers"), halt("flood")] }, /^unknown/],
  ["a click that leaves the page", { clicks: [click, halt("navigation")] }, /^pass/],
  ["no handshake", { plain: [halt("no-handshake")] }, /^unknown/],
])("%s", async (...[, runs, expected]) => {
  expect(await judged(responsive, runs)).toMatch(expected);
});
