import { expect, onTestFinished, test, vi } from "vitest";
import { HangWatch } from "./hang-watch";

function watching(loadingMs = 0) {
  vi.useFakeTimers();
  onTestFinished(() => void vi.useRealTimers());
  const calls = { ping: vi.fn(), onHang: vi.fn(), onRecovery: vi.fn() };
  const watch = new HangWatch(calls);
  watch.start(loadingMs);
  return { watch, ...calls };
}

test("a View that answers each ping never hangs", () => {
  const { watch, ping, onHang } = watching();
  ping.mockImplementation(() => watch.heard(true));
  vi.advanceTimersByTime(60_000);
  expect(onHang).not.toHaveBeenCalled();
});

test("tells once of a silence, and then of its end", () => {
  const { watch, onHang, onRecovery } = watching();
  vi.advanceTimersByTime(5000);
  expect(onHang).not.toHaveBeenCalled();
  vi.advanceTimersByTime(60_000);
  expect(onHang.mock.calls).toEqual([["The View hangs: it blocked its thread for over 5 s, or crashed."]]);
  watch.heard(true);
  expect([onRecovery.mock.calls.length, watch.hangs]).toEqual([1, false]);
});

test("allows for loading and for a burst of messages, until the probe replies", () => {
  const { watch, onHang } = watching(3000);
  for (let count = 0; count < 10; count++)
    watch.count({ kind: "message", to: "view", message: { method: "x" } });
  vi.advanceTimersByTime(10_000);
  expect(onHang).not.toHaveBeenCalled();
  watch.heard(true);
  vi.advanceTimersByTime(6000);
  expect(onHang).toHaveBeenCalledOnce();
});
