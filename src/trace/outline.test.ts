import { expect, test } from "vitest";
import { lastUpTo, Outline } from "./outline";
import { Recorder } from "./recorder";
import { snapshotAt } from "./snapshot";

function recorded(...occurrences) {
  const recorder = new Recorder("live");
  for (const occurrence of occurrences) recorder.record(occurrence);
  return recorder.trace.events;
}

const sent = (from, to, message) => ({ kind: "message", from, to, message });

test("pairs a reply with the request of its own leg, though ids repeat", () => {
  const events = recorded(
    sent("view", "host", { id: 1, method: "tools/call" }),
    sent("host", "server", { id: 1, method: "tools/call" }),
    sent("server", "host", { id: 1, result: {} }),
    sent("host", "view", { id: "1", result: {} }),
    sent("host", "view", { id: 1, result: {} }),
  );
  const outline = new Outline(events);
  expect(events.map((event) => outline.partnerOf(event)?.index)).toEqual([4, 2, 1, undefined, 0]);
});

test("follows a growing Trace through its phases, which a View cannot set", () => {
  const events = recorded(
    sent("host", "server", { id: 1, method: "initialize" }),
    sent("view", "host", { method: "ui/notifications/sandbox-proxy-ready" }),
    sent("view", "host", { method: "ui/resource-teardown" }),
    { kind: "delta", text: "ab" },
    { kind: "delta", text: "cde", count: 20 },
    sent("host", "view", { method: "ui/notifications/tool-result" }),
  );
  const growing = events.slice(0, 4);
  const outline = new Outline(growing);
  growing.push(...events.slice(4));
  outline.catchUp();
  expect(outline.phases.map(({ name, index }) => `${index} ${name}`)).toEqual([
    "0 discovery",
    "1 initialize",
    "3 streaming",
    "5 interactive",
  ]);
  expect(lastUpTo(outline.written, 2)).toBeUndefined();
  expect(lastUpTo(outline.written, 5)).toEqual({ index: 4, characters: 5, deltas: 21 });
});

test("a snapshot has the sheets of its own mount", () => {
  const events = recorded(
    { kind: "snapshot", first: true, newSheets: ["a"], sheets: [0] },
    { kind: "snapshot", newSheets: ["b"], sheets: [1, 0] },
    { kind: "snapshot", first: true, newSheets: ["c"], sheets: [0] },
  );
  expect(events.map(({ index }) => snapshotAt(events, index).styles)).toEqual([["a"], ["b", "a"], ["c"]]);
});
