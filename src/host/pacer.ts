import type { Rest, Wait } from "../probe/link";
import { isReply } from "../trace/queries";
import type { Recorder } from "../trace/recorder";
import type { Halt } from "../trace/trace";
import { FloodMeter } from "./flood-meter";
import type { Gate } from "./gate";
import type { Mount } from "./mount";

/** Real time that one task of the View may take. */
export const HANG_MS = 5000;
/** Real time that the View may work in one wait. Past it, it is in a loop that the clock does not pace. */
const RESTLESS_MS = 30_000;
const MAX_PAINTS = 100;
/** View time without a word, after which an animated height has arrived. */
const QUIET_MS = 500;

/** A View may draw each partial of a burst before it gets round to the probe. */
const MS_PER_QUEUED_MESSAGE = 250;

interface WaitOptions {
  unpainted?: boolean;
  /** Ends the wait early, once the View is calm or, with `eager`, once it has run its queued tasks. */
  until?(): boolean;
  eager?: boolean;
}

/** Has the probe move a View's frozen clock, never while the View is at work or waiting for an answer. */
export class Pacer {
  /** That of the document after the last step. */
  revision?: Rest["revision"];
  readonly #mount: Mount;
  readonly #gate: Gate;
  readonly #recorder: Recorder;
  readonly #halted: Promise<never>;
  #viewSpoke = false;
  #queuedMessages = 0;
  #workedMs = 0;

  constructor(mount: Mount, gate: Gate, recorder: Recorder) {
    this.#mount = mount;
    this.#gate = gate;
    this.#recorder = recorder;
    recorder.viewMs = 0;

    const flood = new FloodMeter();
    this.#halted = new Promise((_resolve, reject) =>
      recorder.subscribe((event) => {
        if (event.kind === "halt") {
          mount.remove();
          reject(new Error(event.text));
        }
        if (event.kind === "request" || (event.kind === "message" && event.from === "view"))
          this.#viewSpoke = true;
        if (event.kind === "message" && event.to === "view" && !isReply(event)) this.#queuedMessages++;
        const excess = flood.count(event);
        if (excess) this.halt("flood", excess);
      }),
    );
    this.#halted.catch(() => {});
  }

  halt(cause: Halt["cause"], text: string): void {
    this.#recorder.record({ kind: "halt", cause, text });
  }

  /** Awaits something that only needs the View's thread to be free. */
  async watch<Value>(work: Promise<Value>, extraMs = 0): Promise<Value> {
    const limitMs = HANG_MS + extraMs;
    const timer = setTimeout(
      () =>
        this.halt(
          "hang",
          `The View blocked its thread for over ${Math.round(limitMs / 1000)} s, or crashed.`,
        ),
      limitMs,
    );
    try {
      return await Promise.race([this.#halted, work]);
    } finally {
      clearTimeout(timer);
    }
  }

  /** Lets View time pass until `work` settles, and says whether it did within `ms`. */
  async waitFor(work: Promise<unknown>, ms: number): Promise<boolean> {
    let settled = false;
    void Promise.allSettled([work]).then(() => (settled = true));
    await this.wait(ms, { until: () => settled });
    return settled;
  }

  async wait(ms: number, { unpainted, until, eager }: WaitOptions = {}): Promise<void> {
    const { sizer } = this.#mount;
    const endMs = (this.#recorder.viewMs ?? 0) + ms;
    let wait: Wait = { endMs, timersFired: 0, paints: 0, maxPaints: unpainted ? 0 : MAX_PAINTS };
    let caughtUp = false;
    this.#workedMs = 0;
    // What `until` waits for may be about to happen without a word from the View.
    for (let standsStill = !!until; ; standsStill = until?.() ?? false) {
      if (this.#workedMs > RESTLESS_MS)
        this.halt(
          "unobservable",
          `The View was still at work after ${RESTLESS_MS / 1000} s, so Viewlab could not observe it at rest.`,
        );
      // Only once, or a feedback loop would start again each time.
      const lags: boolean = !caughtUp && sizer.lags;
      const stopMs = lags ? Math.min(endMs, (this.#recorder.viewMs ?? 0) + QUIET_MS) : endMs;
      const rest = await this.#step({ ...wait, endMs: stopMs }, standsStill);
      if (rest.state === "over" && stopMs < endMs) {
        caughtUp = true;
        sizer.catchUp();
      } else if (rest.state === "over" || ((eager || rest.state === "calm") && until?.())) return;
      wait = rest.wait;
    }
  }

  /** The probe replies on the View's channel, so by then all that the View said has arrived. */
  async #step(wait: Wait, standsStill: boolean): Promise<Rest> {
    const extraMs = Math.max(0, this.#queuedMessages - 2) * MS_PER_QUEUED_MESSAGE;
    this.#queuedMessages = 0;
    const startedMs = performance.now();
    const rest = await this.watch(this.#mount.frame.probe.step(wait, standsStill), extraMs);
    this.revision = rest.revision;
    this.#workedMs += performance.now() - startedMs - extraMs;
    const answered = await this.#gate.idle();
    if (!this.#viewSpoke && !answered) return rest;
    this.#viewSpoke = false;
    return { ...rest, state: "working" };
  }
}
