import { expect, onTestFinished, test, vi } from "vitest";
import { Recorder } from "../trace/recorder";
import { Pacer } from "./pacer";

/** A View whose every tick takes a second, and that is calm after so many. */
function waitOn(ticks, gateMs = 0) {
  vi.useFakeTimers();
  onTestFinished(() => void vi.useRealTimers());
  const after = (ms, value) => new Promise((resolve) => setTimeout(resolve, ms, value));
  const tick = () => after(1000, { state: --ticks > 0 ? "working" : "calm", nextTimerMs: Infinity });
  const mount = { remove() {}, frame: { probe: { tick } } };
  const waited = new Pacer(mount, { idle: () => after(gateMs, false) }, new Recorder("test")).wait(0);
  return Promise.all([waited, vi.advanceTimersByTimeAsync(1_000_000)]);
}

test("gives up on a View that never comes to rest", async () => {
  await expect(waitOn(Infinity)).rejects.toThrow("still at work after 30 s");
});

test("does not count the wait for the user or the server", async () => {
  await expect(waitOn(10, 60_000)).resolves.toBeDefined();
});
