import type { Activity } from "./activity";
import type { ViewClock } from "./clock";
import type { Rest, Wait } from "./link";

// Taken before the View's clock replaces it.
const realNow = performance.now.bind(performance);

/** Timers fired one by one in a wait. After them time moves in jumps, so that a fast interval stays cheap. */
const SINGLE_TIMERS = 300;
const JUMP_MS = 250;
/** Real frames in a wait that come at once. Later ones come at this interval, so that an animated layout stays cheap. */
const PROMPT_PAINTS = 8;
const PAINT_INTERVAL_MS = 200;
/** Real time after which the host gets an answer, so that it can tell a long wait from a hang. */
const SLICE_MS = 100;

/** Takes the View through a wait, timer by timer, for as long as it says nothing that the host may answer. */
export class Stepper {
  #toldMs = 0;
  #paintedMs = 0;
  #viewSpoke = false;

  constructor(
    private readonly clock: ViewClock,
    private readonly activity: Activity,
    private readonly onMoved: (nowMs: number) => void,
  ) {}

  /** Call it before anything goes to the host, which stamps what it gets with the time that it was last told. */
  tellTime(): void {
    if (this.#toldMs !== this.clock.now) this.onMoved((this.#toldMs = this.clock.now));
  }

  viewSpeaks(): void {
    this.tellTime();
    this.#viewSpoke = true;
  }

  async step(wait: Wait, standsStill: boolean): Promise<Rest> {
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
    // Not Math.min and Math.max, which the View may have replaced.
    const earliest = this.clock.now + (jumps ? JUMP_MS : 0);
    const due = this.clock.nextTimerMs > earliest ? this.clock.nextTimerMs : earliest;
    this.clock.move(due < wait.endMs ? due : wait.endMs, jumps ? "jump" : "next");
  }
}
