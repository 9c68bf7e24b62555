import { expect, test } from "vitest";
import { halt, picture, settled, teardown, teardownReply, traceOf } from "../rules/evidence.fixture";
import { migrated } from "./migrate";
import { isWhole } from "./queries";

const version1 = (events, scenario = "plain") => ({ ...traceOf(scenario, events), version: 1 });

test("each event of version 1 keeps its place and its fields", () => {
  const stored = version1([
    { kind: "caveat", cause: "no-result", text: "It failed." },
    { kind: "caveat", cause: "altered", text: "It was changed." },
    { kind: "glance", fresh: 2, placeholders: ["NaN"], errors: [] },
  ]);
  expect(migrated({ ...stored, findings: [] })).toMatchObject({
    version: 2,
    findings: [],
    events: [
      { index: 0, kind: "departure", affects: ["result"], missing: true, text: "It failed." },
      { index: 1, kind: "departure", affects: [], text: "It was changed." },
      { index: 2, kind: "picture-summary", fresh: 2, placeholders: ["NaN"] },
    ],
  });
  expect(stored.events[0].kind).toBe("caveat");
});

test.each([
  [[settled(["A"])], true],
  [[settled(["A"]), teardown, teardownReply], true],
  [[settled(["A"]), teardown], false],
  [[picture("waiting", [])], false],
  [[settled(["A"]), halt("hang")], false],
  [[], false],
])("a Trace of version 1 is whole if it ends as a scenario does: %#", (events, whole) => {
  expect(isWhole(migrated(version1(events)))).toBe(whole);
});

test("one of version 2 stays as it is, so that it cannot gain an end", () => {
  const cutOff = traceOf("plain", [settled(["A"])]);
  expect(migrated(cutOff)).toEqual(cutOff);
});
