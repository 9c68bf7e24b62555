import { expect, onTestFinished, test, vi } from "vitest";
import { Recorder } from "../trace/recorder";
import { Pacer } from "./pacer";

/** Waits on a fake View that takes a second for each step, and is done after `steps` of them. */
function waitOn(steps, gateMs = 0) {
  vi.useFakeTimers();
  onTestFinished(() => void vi.useRealTimers());
  const after = (ms, value) => new Promise((resolve) => setTimeout(resolve, ms, value));
  const step = (wait) => after(1000, { state: --steps > 0 ? "working" : "over", wait });
  const guard = { hangWatch: { allowanceMs: 0 }, halt: (_cause, text) => expect.unreachable(text) };
  const session = { guard, context: { sizer: { lags: false } }, frame: { probe: { remote: { step } } } };
  const waited = new Pacer(session, { idle: () => after(gateMs, false) }, new Recorder("test")).wait(0);
  return Promise.all([waited, vi.advanceTimersByTimeAsync(1_000_000)]);
}

test("gives up on a View that never comes to rest", async () => {
  await expect(waitOn(Infinity)).rejects.toThrow("still at work after 30 s");
});

test("does not count the wait for the user or the server", async () => {
  await expect(waitOn(10, 60_000)).resolves.toBeDefined();
});
