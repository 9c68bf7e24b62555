import fc from "fast-check";
import { expect, test } from "vitest";
import { parseUserJson } from "./user-json";

test("any JSON that JavaScript writes is read as JSON.parse reads it", () => {
  fc.assert(
    fc.property(fc.json(), (text) => void expect(parseUserJson(text)).toEqual(JSON.parse(text))),
    { seed: 17, numRuns: 300 },
  );
});

test("takes comments, trailing commas, the key __proto__ and large numbers that stay the same", () => {
  const text = '{ // Ours.\n "__proto__": [1700000000000000000, /* ns */ 1e30,], }';
  expect(JSON.stringify(parseUserJson(text))).toBe('{"__proto__":[1700000000000000000,1e+30]}');
});

test.each([
  ['{\r\n"id": 9007199254740993}', "The number at line 2, column 7 is too large"],
  ["[-9007199254740993]", "too large"],
  ["[1e400]", "too large"],
  ["", "value expected at line 1, column 1"],
  ["{}\n{}", "end of file expected at line 2"],
  ['{"a": 1\n"b": 2}', "comma expected at line 2"],
])("refuses %j", (text, message) => expect(() => parseUserJson(text)).toThrow(message));

test("refuses nesting without end", () => {
  expect(() => parseUserJson("[".repeat(100_000))).toThrow("256 levels");
});
