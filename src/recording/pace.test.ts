import fc from "fast-check";
import { expect, test } from "vitest";
import { PACES, repace, synthesizeDeltas } from "./pace";
import { textOf } from "./recording";

const JSON_TEXT = JSON.stringify({ title: "a, b", rows: [1, { x: 2, y: 3 }], body: "word ".repeat(200) });
const gapsOf = (deltas) => deltas.map(({ atMs }, index) => atMs - (deltas[index - 1]?.atMs ?? 0));

test("every preset keeps the text, whole characters and the order of time, the same on each run", () => {
  const texts = fc
    .dictionary(fc.string(), fc.jsonValue({ stringUnit: "grapheme" }))
    .map((value) => JSON.stringify(value));
  fc.assert(
    fc.property(texts, fc.constantFrom(...Object.keys(PACES)), (json, preset) => {
      const deltas = synthesizeDeltas(json, preset);
      expect(textOf(deltas)).toBe(json);
      expect(deltas.filter(({ text }) => !text || !text.isWellFormed())).toEqual([]);
      expect(Math.min(...gapsOf(deltas))).toBeGreaterThan(0);
      expect(synthesizeDeltas(json, preset)).toEqual(deltas);
    }),
    { seed: 1, numRuns: 200 },
  );
});

test("bursts are a millisecond apart, between long pauses", () => {
  const gaps = gapsOf(synthesizeDeltas(JSON_TEXT, "bursty"));
  const pauses = gaps.filter((gap) => gap > 1);
  expect(Math.min(...pauses)).toBeGreaterThanOrEqual(90);
  expect(pauses.length).toBeLessThan(gaps.length / 3);
});

test("whole values are cut at top-level commas alone", () => {
  expect(synthesizeDeltas(JSON_TEXT, "values").map(({ text }) => text.slice(0, 30))).toEqual([
    '{"title":"a, b",',
    '"rows":[1,{"x":2,"y":3}],',
    '"body":"word word word word wo',
  ]);
});

test("repacing is labelled, streams a call that came whole, and leaves a cut-off call so", () => {
  const calls = [
    { name: "a", deltas: [], complete: true, arguments: { x: 1 } },
    {
      name: "b",
      deltas: [
        { text: "{", atMs: 1 },
        { text: '"x', atMs: 2 },
      ],
      complete: false,
      arguments: null,
    },
  ];
  expect(repace({ version: 1, origin: "captured", timing: "captured", calls }, "whole")).toMatchObject({
    origin: "synthesized",
    timing: "synthesized",
    calls: [{ deltas: [{ text: '{"x":1}' }] }, { deltas: [{ text: '{"x' }], arguments: null }],
  });
});
