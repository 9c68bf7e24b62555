import fc from "fast-check";
import { expect, test } from "vitest";
import { tryParse } from "../../values/json";
import { scanJson } from "./scan-json";

const documents = fc
  .tuple(fc.jsonValue({ stringUnit: "binary" }), fc.constantFrom(0, 2))
  .map(([value, indent]) => JSON.stringify({ value }, null, indent));

test("every beginning of a document is cut, and only all of it is whole", () => {
  fc.assert(
    fc.property(documents, (json) => {
      const outcomes = json.split("").map((_, length) => scanJson(json.slice(0, length), 0).outcome);
      expect(new Set(outcomes)).toEqual(new Set(["cut"]));
      expect(scanJson(`${json} more`, 0)).toEqual({ outcome: "whole", at: json.length });
    }),
    { seed: 1, numRuns: 200 },
  );
});

test("agrees with JSON.parse on damaged documents", () => {
  const noise = fc.string({ unit: fc.constantFrom(...'{}[]",:\\-.e01tnu \n'), maxLength: 2 });
  fc.assert(
    fc.property(documents, fc.nat(), fc.nat(2), noise, (json, number, removed, added) => {
      const from = 1 + (number % json.length);
      const text = (json.slice(0, from) + added + json.slice(from + removed)).replace(/[ \n]+$/, "");
      const { outcome, at } = scanJson(text, 0);
      expect(outcome === "whole" && at === text.length).toBe(tryParse(text) !== undefined);
    }),
    { seed: 1, numRuns: 2000 },
  );
});
