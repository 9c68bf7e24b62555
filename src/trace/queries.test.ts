import { expect, test } from "vitest";
import { finalRound, sentBy } from "./queries";
import { Recorder } from "./recorder";

const ASKS = { resultType: "input_required" };

test.each([
  ["the first, if a later one is still open", [{}, undefined], 0],
  ["the one that brought the input, and not a later call", [ASKS, ASKS, {}, {}], 2],
  ["the last, if the server never stops asking", [ASKS, ASKS], 1],
])("the final round is %s", (_name, results, expected) => {
  const recorder = new Recorder("call");
  for (const [id, result] of results.entries()) {
    recorder.record({ kind: "message", from: "host", to: "server", message: { id, method: "tools/call" } });
    if (result) recorder.record({ kind: "message", from: "server", to: "host", message: { id, result } });
  }
  const { trace } = recorder;
  expect(finalRound(trace, sentBy(trace, "host", "tools/call")).message.id).toBe(expected);
});
