import { expect, test } from "vitest";
import { judged, result } from "../evidence.fixture";
import { resultSize } from "./result-size";

const text = (value) => ({ type: "text", text: value });
const holding = (content, structuredContent) => ({ plain: [result({ content, structuredContent })] });
function mirrored(length) {
  const data = { value: "x".repeat(length) };
  return holding([text(JSON.stringify(data, null, 2))], data);
}

test.each([
  ["the limit", holding([text("x".repeat(25_000))]), /^pass/],
  ["bytes, not characters", holding([text("é".repeat(12_501))]), /^fail: The model gets 25,002 bytes/],
  [
    "text and its base64",
    holding([text("x".repeat(300)), { type: "image", data: btoa("x".repeat(300)) }]),
    /^fail.*twice/,
  ],
  ["a small mirror", mirrored(300), /^pass/],
  ["a large mirror", mirrored(12_000), /^fail.*twice/],
])("%s", async (...[, runs, expected]) => {
  expect(await judged(resultSize, runs)).toMatch(expected);
});
