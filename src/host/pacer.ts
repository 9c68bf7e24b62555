import type { StepResult, Wait } from "../probe/link";
import type { Recorder } from "../trace/recorder";
import type { Gate } from "./gate";
import type { Session } from "./session";

/** Real time that the View may work in one wait. Past it, it is in a loop that the clock does not pace. */
const RESTLESS_MS = 30_000;
const MAX_PAINTS = 100;
/** View time without a word, after which an animated height has arrived. */
const QUIET_MS = 500;

interface WaitOptions {
  unpainted?: boolean;
  /** Ends the wait early, once the View is calm or, with `eager`, once it has run its queued tasks. */
  until?(): boolean;
  eager?: boolean;
}

/** Has the probe move a View's frozen clock, never while the View is at work or waiting for an answer. */
export class Pacer {
  /** That of the document after the last step. */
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
    // What `until` waits for may be about to happen without a word from the View.
    for (let standsStill = !!until; ; standsStill = until?.() ?? false) {
      if (this.#workedMs > RESTLESS_MS)
        this.#session.guard.halt(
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
