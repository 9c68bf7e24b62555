import fc from "fast-check";
import { expect, test } from "vitest";
import { heal } from "./heal";

async function healed(...texts) {
  const values = [];
  for await (const value of heal(texts)) values.push(value);
  return values;
}

test("closes what is open, and holds back what is not yet a value", async () => {
  expect(await healed('{"a', '":"x\\', 'n","b":[{', '"c":1', "2},tr", "ue]}")).toEqual([
    {},
    { a: "x" },
    { a: "x\n", b: [{}] },
    { a: "x\n", b: [{}] },
    { a: "x\n", b: [{ c: 12 }] },
    { a: "x\n", b: [{ c: 12 }, true] },
  ]);
});

test("keeps the last good value after text that is not JSON", async () => {
  expect(await healed('{"a":"b"', " oops", "}")).toEqual([{ a: "b" }, { a: "b" }, { a: "b" }]);
  expect(await healed("", "[1]", "x")).toEqual([{}, {}, {}]);
});

test("a __proto__ key stays data", async () => {
  const [value] = await healed('{"__proto__":{"x":1}}');
  expect(Object.keys(value)).toEqual(["__proto__"]);
  expect(value.x).toBeUndefined();
});

test("however an object is cut, each partial depends on the text alone, and the last is the object", async () => {
  const objects = fc.dictionary(fc.string(), fc.jsonValue({ stringUnit: "grapheme" }));
  await fc.assert(
    fc.asyncProperty(objects, fc.array(fc.nat(), { maxLength: 12 }), async (object, numbers) => {
      const json = JSON.stringify(object);
      const cuts = [...numbers.map((number) => number % json.length).sort((a, b) => a - b), json.length];
      const values = await healed(...cuts.map((cut, index) => json.slice(cuts[index - 1] ?? 0, cut)));
      for (const [index, cut] of cuts.entries())
        expect([values[index]]).toEqual(await healed(json.slice(0, cut)));
      expect(JSON.stringify(values.at(-1))).toBe(json);
    }),
    { seed: 1, numRuns: 200 },
  );
});

test("partials share what has closed, so that keeping them all stays cheap", async () => {
  const [first, second] = await healed('{"rows":[{"a":[1]},{"b":"x', 'y"}]}');
  expect(first).toEqual({ rows: [{ a: [1] }, { b: "x" }] });
  expect(second.rows[0]).toBe(first.rows[0]);
});

test("any text at all heals to objects", async () => {
  const texts = fc.array(fc.string({ unit: fc.constantFrom(...'{}[]",:\\-.e1tu '), maxLength: 5 }));
  await fc.assert(
    fc.asyncProperty(texts, async (pieces) => {
      const kinds = (await healed('{"a":', ...pieces)).map((value) => Object.getPrototypeOf(value));
      expect(kinds).toEqual(Array(pieces.length + 1).fill(Object.prototype));
    }),
    { seed: 1, numRuns: 500 },
  );
});
