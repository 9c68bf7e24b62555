import { expect, test } from "vitest";
import { FloodMeter } from "./flood-meter";

function firstFlood(meter, count, everyMs) {
  const message = { jsonrpc: "2.0", method: "ping" };
  return Array.from({ length: count }, (_, index) =>
    meter.count({ kind: "message", from: "view", to: "host", message, viewMs: Math.round(index * everyMs) }),
  ).find(Boolean);
}

test.each([
  ["a burst on a frozen clock", 0, 1000, 0, undefined],
  ["one message more", 0, 1001, 0, "The View sent over 1000 messages in one second."],
  ["a chain of timers", 0, 300, 1, "The View sent over 200 messages a second, steadily."],
  ["a burst on a slow machine", 3, 1000, 0.7, undefined],
  ["a message for each frame at 144 Hz", 3, 1000, 7, undefined],
  ["an interval of 4 ms", 3, 300, 4, "The View sent over 200 messages a second, steadily."],
])("judges %s", (_name, momentMs, count, everyMs, flood) => {
  expect(firstFlood(new FloodMeter(momentMs), count, everyMs)).toBe(flood);
});
