import { expect, test } from "vitest";
import { partialShapes, reverseKeys } from "./shapes";

test("cuts strings, numbers and containers, and ends with the whole", () => {
  expect(partialShapes({ a: "x🧺y", b: [{ c: 42 }] }, 100).map((shape) => JSON.stringify(shape))).toEqual([
    "{}",
    '{"a":""}',
    '{"a":"x"}',
    '{"a":"x\\ud83e"}',
    '{"a":"x🧺"}',
    '{"a":"x🧺y"}',
    '{"a":"x🧺y","b":[]}',
    '{"a":"x🧺y","b":[{}]}',
    '{"a":"x🧺y","b":[{"c":4}]}',
    '{"a":"x🧺y","b":[{"c":42}]}',
  ]);
});

test("samples a long array, but keeps an item of a new kind", () => {
  const items = Array.from({ length: 10_000 }, (_, index) => (index === 5000 ? { odd: true } : { id: true }));
  const lengths = new Set(partialShapes({ items }, 100).map((shape) => shape.items?.length));
  expect([...lengths]).toEqual([undefined, 0, 1, 2, 5001, 10_000]);
});

test("reverses keys at every level, and no array", () => {
  expect(JSON.stringify(reverseKeys({ a: 1, b: [{ c: 1, d: 2 }, 3] }))).toBe('{"b":[{"d":2,"c":1},3],"a":1}');
});
