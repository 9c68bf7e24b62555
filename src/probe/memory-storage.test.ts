import fc from "fast-check";
import { expect, test } from "vitest";
import { itemsOf, memoryStorage } from "./memory-storage";

const MEMBERS = ["key", "length", "getItem", "setItem", "removeItem", "clear", "toString", "__proto__"];

test.each([
  [1, "1"],
  ["", ""],
  [null, "null"],
  [undefined, "undefined"],
  [{}, "[object Object]"],
])("stores %j as text, by method or by assignment", (value, text) => {
  const storage = memoryStorage();
  storage.setItem("called", value);
  storage.assigned = value;
  expect([storage.called, storage.getItem("assigned")]).toEqual([text, text]);
});

test("shows its items as its only own properties", () => {
  const storage = memoryStorage({ a: "1", b: "2" });
  delete storage.a;
  expect(JSON.stringify(storage)).toBe('{"b":"2"}');
  expect(["a", "b", "getItem"].map((name) => name in storage)).toEqual([false, true, true]);
  expect([storage.a, storage.getItem("a"), storage.key(1)]).toEqual([undefined, null, null]);
});

test("leaves alone the items that it started from", () => {
  const initial = { a: "1" };
  memoryStorage(initial).clear();
  expect(initial).toEqual({ a: "1" });
});

test.each(MEMBERS)("keeps an item named %s for the next mount, and goes on working", (name) => {
  const storage = memoryStorage();
  storage.setItem(name, "kept");
  const next = memoryStorage(itemsOf(storage));
  expect([next.getItem(name), next.key(0), next.length]).toEqual(["kept", name, 1]);
  next.clear();
  expect(next.length).toBe(0);
});

test("holds what a map would, after any calls", () => {
  const name = fc.constantFrom("a", "b", "", "0", ...MEMBERS);
  const call = fc.tuple(fc.constantFrom("setItem", "setItem", "removeItem", "clear"), name, fc.string());
  fc.assert(
    fc.property(fc.array(call), (calls) => {
      const [storage, map] = [memoryStorage(), new Map()];
      for (const [method, key, value] of calls) {
        storage[method](key, value);
        map[{ setItem: "set", removeItem: "delete", clear: "clear" }[method]](key, value);
        expect(storage.getItem(key)).toBe(map.get(key) ?? null);
      }
      const keys = Array.from({ length: storage.length }, (_, index) => storage.key(index));
      expect(new Map(keys.map((key) => [key, storage.getItem(key)]))).toEqual(map);
    }),
    { seed: 1 },
  );
});
