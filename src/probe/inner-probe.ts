// Runs in each worker and frame that a View makes, before any of the View's own code.
import { Line } from "../values/line";
import { describe } from "./describe";
import { GREETING, PROBED, probeFrames, probeWorkers } from "./inner-contexts";
import { intercept } from "./intercept";
import type { InnerHost, InnerProbeApi } from "./link";
import { networkOf } from "./network/connection";
import { routeNetwork } from "./network/route";
import { PendingWork, realTimeout, SHORT_PATIENCE_MS } from "./pending-work";
import { refuseWebRtc } from "./web-rtc";

/** The function that the proxy wraps this file in. Its text goes into the workers and frames that are made here. */
declare function innerProbe(): void;

/**
 * Timers here run in real time. This many are awaited after each message; more are taken for an endless loop.
 */
const AWAITED_TIMERS = 5;
const POLL_MS = 2;

const inFrame = typeof document === "object";
const work = new PendingWork();
let timersLeft = AWAITED_TIMERS;
let onClose = (): void => {};

const api: InnerProbeApi = {
  async rest() {
    timersLeft = AWAITED_TIMERS;
    const settled = async (): Promise<void> => {
      // The message that prompted this came by another channel, and may still be queued.
      do await new Promise((resolve) => realTimeout(resolve, POLL_MS));
      while (work.isBusy);
    };
    await Promise.race([settled(), new Promise<void>((resolve) => (onClose = resolve))]);
  },
};

const { port1, port2 } = new MessageChannel();
const line = new Line<InnerHost>(api, (packet) => port1.postMessage(packet));
port1.onmessage = ({ data }) => line.receive(data);
if (inFrame) parent.postMessage(GREETING, "*", [port2]);
else postMessage(GREETING, { transfer: [port2] });

const { observe, unprobed } = line.tell;
const host: InnerHost = { ...networkOf(line.tell, line.remote.next), observe, unprobed };
const options = { host, work, source: `(${innerProbe})();` };
Reflect.set(globalThis, PROBED, true);
routeNetwork(host, observe, work);
work.watchPlatform();
probeWorkers(options);
if (inFrame) {
  probeFrames(options);
  refuseWebRtc(observe);
} else {
  intercept(globalThis, "close", (callOriginal) => (onClose(), callOriginal()));
}

for (const name of ["setTimeout", "requestAnimationFrame"] as const) {
  intercept(globalThis, name, (callOriginal, [, delayMs]) => {
    const dueMs = name === "setTimeout" ? Number(delayMs) || 0 : 20;
    if (dueMs <= SHORT_PATIENCE_MS && timersLeft-- > 0)
      void work.track(new Promise((resolve) => realTimeout(resolve, dueMs + POLL_MS)));
    return callOriginal();
  });
}

const at = inFrame ? "a frame of its own" : "a worker";
addEventListener("unhandledrejection", ({ reason }) =>
  observe({ kind: "error", message: describe(reason), at }),
);
// The browser already passes a worker's uncaught errors on to the context that made it.
if (inFrame)
  addEventListener("error", ({ error, message }) =>
    observe({ kind: "error", message: describe(error ?? message), at }),
  );
addEventListener("securitypolicyviolation", ({ effectiveDirective, blockedURI }) =>
  observe({ kind: "violation", directive: effectiveDirective, blocked: blockedURI }),
);
