import fc from "fast-check";
import { expect, test } from "vitest";
import { importRecording, whyNoCalls } from "./import";

const start = (index, name) => ({
  type: "content_block_start",
  index,
  content_block: { type: "tool_use", name, input: {} },
});
const delta = (index, text) => ({
  type: "content_block_delta",
  index,
  delta: { type: "input_json_delta", partial_json: text },
});
const stop = (index) => ({ type: "content_block_stop", index });
const chunk = (entry, finish) => ({
  choices: [{ index: 0, delta: { tool_calls: entry && [entry] }, finish_reason: finish }],
});
const piece = (index, text, name, id) => chunk({ index, id, function: { name, arguments: text } });

const asLines = (events) => events.map((event) => JSON.stringify(event)).join("\n");
const asSse = (events) => events.map((event) => `event: x\ndata: ${JSON.stringify(event)}\n\n`).join("");
const callsIn = (text) =>
  importRecording(text).calls.map((call) => [call.name, call.deltas.length, call.arguments]);

const ANTHROPIC = [
  start(0, "a"),
  delta(0, ""),
  delta(0, '{"x":'),
  delta(0, '"é"}'),
  stop(0),
  start(1, "b"),
  stop(1),
];

test.each([
  ["JSON lines", asLines(ANTHROPIC)],
  ["server-sent events", asSse(ANTHROPIC)],
  ["CRLF", asSse(ANTHROPIC).replaceAll("\n", "\r\n")],
  ["no final blank line", asSse(ANTHROPIC).trimEnd()],
  ["no blank lines", asSse(ANTHROPIC).replaceAll("\n\n", "\n")],
  ["HTTP headers on top", `HTTP/2 200\ncontent-type: text/event-stream\n\n${asSse(ANTHROPIC)}`],
  ["half a last line", `${asLines(ANTHROPIC)}\n{"type":"mess`],
  ["a pretty-printed array", JSON.stringify(ANTHROPIC, null, 2)],
])("reads Anthropic events as %s", (_name, text) => {
  expect(callsIn(text)).toEqual([
    ["a", 2, { x: "é" }],
    ["b", 0, {}],
  ]);
});

test("keeps interleaved OpenAI calls apart, and marks one that is cut off", () => {
  const events = [
    piece(0, '{"x"', "a"),
    piece(1, '{"y"', "b"),
    piece(0, ":1}", "a"),
    piece(1, ":"),
    chunk(undefined, "length"),
  ];
  expect(callsIn(`${asSse(events)}data: [DONE]`)).toEqual([
    ["a", 2, { x: 1 }],
    ["b", 2, null],
  ]);
});

test("tells OpenAI calls without an index apart by their ids", () => {
  const events = [piece(undefined, "null", "a", "1"), piece(undefined, "{}", "a", "2")];
  expect(callsIn(asLines(events))).toEqual([
    ["a", 1, {}],
    ["a", 1, {}],
  ]);
});

test("says why there is no call, or why the file cannot be read", () => {
  expect(whyNoCalls(importRecording('{"error":{"message":"Over quota"}}'))).toContain("Over quota");
  expect(() => importRecording("\n")).toThrow("empty");
  expect(() => importRecording('{"a":1}')).toThrow("not a Recording");
  expect(() => importRecording("data: {}\n\ndata: oops\n\ndata: {}\n\n")).toThrow("Line 3 is not JSON: oops");
  expect(() => importRecording('{"version":2,"calls":[]}')).toThrow("update Viewlab");
  expect(() => importRecording(asLines([start(0, "a"), delta(0, "[".repeat(257))]))).toThrow("256 levels");
});

test("a damaged stream gives a Recording that survives saving, or a message of ours", () => {
  const text = asSse([...ANTHROPIC, piece(0, "{}", "c")]);
  fc.assert(
    fc.property(fc.nat(text.length), fc.nat(40), fc.string(), (at, length, noise) => {
      let recording;
      try {
        recording = importRecording(text.slice(0, at) + noise + text.slice(at + length));
      } catch (error) {
        expect(error.message).toMatch(/^(Line \d+|This is not)/);
        return;
      }
      expect(importRecording(JSON.stringify(recording))).toEqual(recording);
    }),
    { seed: 1, numRuns: 500 },
  );
});
