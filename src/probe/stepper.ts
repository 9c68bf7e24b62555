import type { Activity } from "./activity";
import type { ViewClock } from "./clock";
import type { StepResult, Wait } from "./link";

// Saved before the frozen clock replaces `performance.now`.
const realNow = performance.now.bind(performance);

/**
 * How many timers of a wait fire one by one. After that, time moves in jumps, so that a fast interval is
 * cheap.
 */
const SINGLE_TIMERS = 300;
const JUMP_MS = 250;
/**
 * How many real frames of a wait are painted without delay. Later ones are `PAINT_INTERVAL_MS` apart, so that
 * an animated layout stays cheap.
 */
const PROMPT_PAINTS = 8;
const PAINT_INTERVAL_MS = 200;
/** Real time after which the host gets an answer, so that it can tell a long wait from a hang. */
const SLICE_MS = 100;

/**
 * Advances the View through a wait, timer by timer, and stops when it sends something for the host to answer.
 */
export class Stepper {
  #toldMs = 0;
  #paintedMs = 0;
  #viewSpoke = false;

  constructor(
    private readonly clock: ViewClock,
    private readonly activity: Activity,
    private readonly onMoved: (nowMs: number) => void,
  ) {}

  /**
   * Tells the host the View's time. Call it before sending anything, since the host stamps each event with
   * the last time that it was told.
   */
  tellTime(): void {
    if (this.#toldMs !== this.clock.now) this.onMoved((this.#toldMs = this.clock.now));
  }

  viewSpeaks(): void {
    this.tellTime();
    this.#viewSpoke = true;
  }

  async step(wait: Wait, standsStill: boolean): Promise<StepResult> {
    const deadline = realNow() + SLICE_MS;
    for (let first = true; ; first = false) {
      const state = await this.activity.rest(this.#mayPaint(wait), this.clock.now);
      if (state === "painted") {
        wait.paints++;
        this.#paintedMs = this.clock.now;
      }
      const calm = state === "calm" && !this.#viewSpoke;
      if (calm && this.clock.now >= wait.endMs && this.clock.nextTimerMs > wait.endMs)
        return { state: "over", wait };
      if (this.#viewSpoke || standsStill || (!first && realNow() > deadline)) {
        this.#viewSpoke = false;
        return { state: calm ? "calm" : "working", wait };
      }
      if (calm) this.#move(wait);
    }
  }

  #mayPaint({ paints, maxPaints, endMs }: Wait): boolean {
    const { nextTimerMs } = this.clock;
    const canWait = nextTimerMs <= endMs && nextTimerMs < this.#paintedMs + PAINT_INTERVAL_MS;
    return paints < maxPaints && (paints < PROMPT_PAINTS || !canWait);
  }

  #move(wait: Wait): void {
    const jumps = wait.timersFired++ >= SINGLE_TIMERS;
    // Avoid `Math.min` and `Math.max`, which the View may have replaced.
    const earliest = this.clock.now + (jumps ? JUMP_MS : 0);
    const due = this.clock.nextTimerMs > earliest ? this.clock.nextTimerMs : earliest;
    this.clock.move(due < wait.endMs ? due : wait.endMs, jumps ? "jump" : "next");
  }
}
