import { expect, test } from "vitest";
import { answered, judged } from "../evidence.fixture";
import { resultSize } from "./result-size";

const text = (value) => ({ type: "text", text: value });
const holding = (content, structuredContent) => ({
  call: answered({ result: { content, structuredContent } }),
});
function mirrored(length) {
  const data = { value: "x".repeat(length) };
  return holding([text(JSON.stringify(data, null, 2))], data);
}

const large = holding([], { rows: "x".repeat(30_000) });

test.each([
  ["the limit", holding([text("x".repeat(25_000))]), /^pass/],
  ["bytes, not characters", holding([text("é".repeat(12_501))]), /^fail: The model gets 25,002 bytes/],
  [
    "text and its base64",
    holding([text("x".repeat(300)), { type: "image", mimeType: "image/png", data: btoa("x".repeat(300)) }]),
    /^fail.*twice/,
  ],
  ["a small mirror", mirrored(300), /^pass/],
  ["a large mirror", mirrored(12_000), /^fail.*twice/],
  ["a large image", holding([{ type: "image", mimeType: "image/png", data: "A".repeat(99_000) }]), /^pass/],
  ["data for the View alone", large, /^pass/],
  [
    "text that must not move there",
    holding([text("x".repeat(26_000))]),
    /^fail.*Do not move it to structuredContent/,
  ],
  ["a result at the host's limit", large, /^pass/, { host: { maxResultCharacters: 30_011 } }],
  [
    "one over it",
    large,
    /^fail.*30,011 characters.*pointer to a file/,
    { host: { maxResultCharacters: 30_010 } },
  ],
  [
    "in a host that gives it to the model",
    large,
    /^fail.*structuredContent too/,
    { host: { modelReadsStructuredContent: true } },
  ],
])("%s", async (...[, runs, expected, changes]) => {
  expect(await judged(resultSize, runs, changes)).toMatch(expected);
});
