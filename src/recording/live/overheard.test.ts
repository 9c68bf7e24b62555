import { expect, test } from "vitest";
import { Secrets } from "../../values/secrets";
import { asEventStream, asSse, callEvents } from "../streams.fixture";
import { recordingOfBody } from "./overheard";

const EVENTS = callEvents("bedrock", "a", ['{"city":"東', '京🗼"', "}"]);

test.each([
  ["text", (events) => Buffer.from(asSse(events).trimEnd())],
  ["binary", asEventStream],
])("each delta in %s gets the time at which its last byte arrived", (_name, frame) => {
  const bytes = frame(EVENTS);
  // A byte a millisecond, which also splits characters.
  const arrivals = [...bytes].map((_, index) => ({ length: 1, atMs: index }));
  const [start, ...ends] = [1, 2, 3, 4].map((count) => frame(EVENTS.slice(0, count)).length);
  const [call] = recordingOfBody({ bytes, arrivals }, new Secrets()).calls;
  expect(call.deltas.map(({ atMs }) => atMs)).toEqual(ends.map((end) => end - start));
});

test("a body that is not a model's gives no Recording", () => {
  for (const text of ["", "<p>", '{"data":[]}'])
    expect(recordingOfBody({ bytes: Buffer.from(text), arrivals: [] }, new Secrets())).toBeUndefined();
});
