import fc from "fast-check";
import { expect, test } from "vitest";
import { Outline } from "../trace/outline";
import { readSaved } from "./read-saved";
import { withShortenedStrings } from "./saved";

const traceOf = (...events) => ({
  version: 2,
  scenario: "live",
  events: events.map((event, index) => ({ index, atMs: 0, viewMs: 0, ...event })),
});
const saying = (message) => ({ kind: "message", from: "view", to: "host", message });

test.each([
  ["{", "This is not JSON"],
  ['{"version":1,"calls":[]}', "neither a Trace nor a Report"],
  ['{"version":2,"results":[]}', "version 2, and needs a newer Viewlab"],
  ['{"version":3,"events":[]}', "version 3, and needs a newer Viewlab"],
  [JSON.stringify(traceOf({ kind: "delta", text: 1 })), "damaged at events.0.text"],
  [JSON.stringify(traceOf({ kind: "delta", text: "", index: 5 })), "count up from 0"],
  [`{"version":1,"events":${"[".repeat(1e5)}${"]".repeat(1e5)}}`, "levels of nesting"],
])("refuses bad file %#", (json, message) => expect(() => readSaved(json)).toThrow(message));

test("a Trace opens whole, whatever its View sent", () => {
  const messages = fc.oneof(
    fc.jsonValue(),
    fc.record({ id: fc.jsonValue(), method: fc.jsonValue(), params: fc.jsonValue() }, { requiredKeys: [] }),
  );
  fc.assert(
    fc.property(fc.array(messages, { maxLength: 5 }), (sent) => {
      const json = JSON.stringify({ ...traceOf(...sent.map(saying)), later: "field" });
      const { trace } = readSaved(json);
      expect(JSON.stringify(trace)).toBe(json);
      expect(new Outline(trace.events).length).toBe(sent.length);
    }),
    { seed: 6 },
  );
});

test("saving shortens only very long strings, and keeps the size as sent", () => {
  const [short, long] = withShortenedStrings(
    traceOf(saying({ a: "é" }), saying({ a: "é".repeat(200_000) })),
  ).events;
  expect(short).toEqual(traceOf(saying({ a: "é" })).events[0]);
  expect([long.message.a.length, long.bytes]).toEqual([2001, 400_008]);
});

test("a Trace of version 1 opens, by itself and in a Report", () => {
  const stored = { ...traceOf({ kind: "caveat", cause: "withheld", text: "No." }), version: 1 };
  const opened = { version: 2, events: [{ kind: "departure", text: "No." }] };
  expect(readSaved(JSON.stringify(stored)).trace).toMatchObject(opened);
  expect(
    readSaved(JSON.stringify({ version: 1, results: [], traces: [stored] })).report.traces,
  ).toMatchObject([opened]);
});
