import type { StepResult, Wait } from "../probe/link";
import type { Recorder } from "../trace/recorder";
import type { Gate } from "./gate";
import type { Session } from "./session";

/**
 * Real time that the View may work in one wait. After that, it is taken to be in a loop that ignores the
 * clock.
 */
const MAX_WORK_MS = 30_000;
const MAX_PAINTS = 100;
/** View time after which an animated height is taken to have settled, so that the frame can catch up. */
const QUIET_MS = 500;

interface WaitOptions {
  unpainted?: boolean;
  /** Ends the wait early, once the View is calm or, with `eager`, once it has run its queued tasks. */
  until?(): boolean;
  eager?: boolean;
}

/**
 * Tells the probe to advance a View's frozen clock, but never while the View is busy or waiting for an
 * answer.
 */
export class Pacer {
  /** The document's revision after the last step. */
  revision?: StepResult["revision"];
  readonly #session: Session;
  readonly #gate: Gate;
  readonly #recorder: Recorder;
  #viewSpoke = false;
  #workedMs = 0;

  constructor(session: Session, gate: Gate, recorder: Recorder) {
    this.#session = session;
    this.#gate = gate;
    this.#recorder = recorder;
    recorder.viewMs = 0;
    recorder.subscribe((event) => {
      this.#viewSpoke ||= event.kind === "request" || (event.kind === "message" && event.from === "view");
    });
  }

  /** Lets View time pass until `work` settles, and says whether it did within `ms`. */
  async waitFor(work: Promise<unknown>, ms: number): Promise<boolean> {
    let settled = false;
    void Promise.allSettled([work]).then(() => (settled = true));
    await this.wait(ms, { until: () => settled });
    return settled;
  }

  async wait(ms: number, { unpainted, until, eager }: WaitOptions = {}): Promise<void> {
    const { sizer } = this.#session.context;
    const endMs = (this.#recorder.viewMs ?? 0) + ms;
    let wait: Wait = { endMs, timersFired: 0, paints: 0, maxPaints: unpainted ? 0 : MAX_PAINTS };
    let caughtUp = false;
    this.#workedMs = 0;
    // The first step does not move the clock, since `until` may be about to hold without any message from the
    // View.
    for (let standsStill = !!until; ; standsStill = until?.() ?? false) {
      if (this.#workedMs > MAX_WORK_MS)
        this.#session.guard.halt(
          "unobservable",
          `The View was still at work after ${MAX_WORK_MS / 1000} s, so Viewlab could not observe it at rest.`,
        );
      // The frame catches up only once in each wait, or a resize feedback loop would restart each time.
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

  /**
   * The probe replies on the View's channel, so all of the View's earlier messages arrive before the reply.
   */
  async #step(wait: Wait, standsStill: boolean): Promise<StepResult> {
    const { frame, guard } = this.#session;
    const startedMs = performance.now() + guard.hangWatch.allowanceMs;
    const rest = await frame.probe.remote.step(wait, standsStill);
    this.revision = rest.revision;
    this.#workedMs += performance.now() - startedMs;
    const answered = await this.#gate.idle(this.#recorder);
    if (!this.#viewSpoke && !answered) return rest;
    this.#viewSpoke = false;
    return { ...rest, state: "working" };
  }
}
