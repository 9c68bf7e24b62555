import fc from "fast-check";
import { expect, test } from "vitest";
import { Writes } from "./writes";

/**
 * Plays mounts in turn. Returns the writes that were sent, and the match for each write of the last mount.
 */
function play(mounts, { anyWillDo = true } = {}) {
  const sent = new Map();
  let matches;
  for (const keys of mounts) {
    const writes = new Writes(sent);
    matches = keys.map((key) => writes.matchOf("save", key, anyWillDo) ?? writes.add("save", key));
  }
  return { sent: sent.get("save") ?? [], matches };
}

test.each([
  ["a UUID", "9b1deb4d-3b7d-4bad-9bdd-2b0d7b3dcb6d", "1b9d6bcd-bbfd-4b2d-9b5d-ab8dfbbd4bed"],
  ["a timestamp", "1767225600000", "1767315661001"],
  ["a date", "2027-01-05T10:00:00.000Z", "2027-01-06T11:01:01.001Z"],
  ["a short id", "V1StGXR8_Z5jdHi6B-myT", "4f90d13a42"],
  [
    "a form's boundary",
    "------WebKitFormBoundaryAbcdEfghIjklMnop",
    "------WebKitFormBoundary7MA4YWxkTrZu0gW1",
  ],
])("a write that differs by %s has a match, whose answer gets the new one", (_kind, first, second) => {
  const { sent, matches } = play([[`{"id":"${first}"}`], [`{"id":"${second}"}`]], { anyWillDo: false });
  expect(sent).toHaveLength(1);
  expect(matches[0].loose).toBe(false);
  expect(matches[0].adapt(`Saved ${first} as 12345678901.`)).toBe(`Saved ${second} as 12345678901.`);
});

test("two like writes of one mount stay two, and keep their order", () => {
  const { sent, matches } = play([
    ["1000000001", "1000000002"],
    ["2000000001", "2000000002", "2000000001"],
  ]);
  expect(sent).toHaveLength(2);
  expect(matches.map(({ key }) => key)).toEqual(["1000000001", "1000000002", "1000000001"]);
});

test("a write with other data has a match only where any will do", () => {
  expect(play([["light"], ["dark"]]).matches).toMatchObject([{ key: "light", loose: true }]);
  expect(play([["light"], ["dark"]], { anyWillDo: false }).matches).toEqual([undefined]);
});

test("no more writes go out than the busiest mount makes", () => {
  const mounts = fc.array(fc.array(fc.oneof(fc.uuid(), fc.constantFrom("a", "b")), { maxLength: 5 }));
  fc.assert(
    fc.property(mounts, (all) => {
      expect(play(all).sent.length).toBeLessThanOrEqual(
        Math.max(0, ...all.map((keys) => new Set(keys).size)),
      );
    }),
    { seed: 1 },
  );
});
