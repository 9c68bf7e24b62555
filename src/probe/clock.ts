import { install, type Clock as FakeTimers } from "@sinonjs/fake-timers";
import { seededRandom } from "../values/random";
import { intercept, onConstruct } from "./intercept";
import type { Clock } from "./link";

const FRAME_MS = 16;
const SLOWEST_FRAME_MS = 1000;
/**
 * How many animation frames run at full rate after a message or a resize. Later ones slow down, so that an
 * endless animation stays cheap.
 */
const QUICK_FRAMES = { usual: 60, webgl: 6 };

/** A View that reads the time more often than this in one task is taken to be busy-waiting. */
const SPIN_READINGS = 5000;

/** Freezes the View's timers and date and seeds `Math.random`, so that a check is quick and repeatable. */
export class ViewClock {
  /** Time that was added to let a busy-wait end. It does not bring any timer closer. */
  spunMs = 0;
  readonly #clock: FakeTimers;
  readonly #startDate: number;
  #readings = 0;
  readonly #frameCallbacks = new Map<number, FrameRequestCallback>();
  #lastCallbackId = 0;
  #frameTimer?: number;
  #framesSinceStimulus = 0;
  #quickFrames = QUICK_FRAMES.usual;

  constructor({ startDate, seed }: Clock) {
    this.#startDate = startDate;
    this.#clock = install({
      now: startDate,
      toFake: [
        "setTimeout",
        "clearTimeout",
        "setInterval",
        "clearInterval",
        "Date",
        "Intl",
        ...(typeof requestIdleCallback === "function"
          ? (["requestIdleCallback", "cancelIdleCallback"] as const)
          : []),
      ],
    });
    Math.random = seededRandom(seed);
    performance.now = () => this.#read() - startDate;
    Date.now = () => this.#read();
    onConstruct("Date", () => this.#read());

    // Enforce a minimum delay, as browsers do. Without one, a chain of timers would never let time move.
    for (const [name, leastMs] of [
      ["setTimeout", 1],
      ["setInterval", 4],
    ] as const) {
      intercept(window, name, (callOriginal, args) => {
        args[0] ??= () => {};
        args[1] = Math.max(Number(args[1]) || 0, leastMs);
        return callOriginal();
      });
    }
    window.requestAnimationFrame = (callback) => {
      this.#frameCallbacks.set(++this.#lastCallbackId, callback);
      this.#scheduleFrame();
      return this.#lastCallbackId;
    };
    window.cancelAnimationFrame = (id) => void this.#frameCallbacks.delete(id);
    addEventListener("resize", () => this.quickenFrames());
    intercept(HTMLCanvasElement.prototype, "getContext", (callOriginal, [type]) => {
      if (String(type).includes("webgl")) this.#quickFrames = QUICK_FRAMES.webgl;
      return callOriginal();
    });
  }

  get nextTimerMs(): number {
    return (this.#clock.timerHeap?.peek()?.callAt ?? Infinity) - this.#startDate - this.spunMs;
  }

  get now(): number {
    return this.#clock.now - this.#startDate - this.spunMs;
  }

  /** Moves time towards `to`. `next` stops at the first timer, and `jump` fires every overdue timer once. */
  move(to: number, fire: "next" | "jump"): void {
    this.#readings = 0;
    reportingErrors(() => {
      if (fire === "next" && this.nextTimerMs <= to) this.#clock.next();
      else this.#clock.jump(to - this.now);
    });
  }

  quickenFrames(): void {
    this.#readings = 0;
    const wasSlow = this.#framesSinceStimulus > this.#quickFrames;
    this.#framesSinceStimulus = 0;
    if (!wasSlow || this.#frameTimer === undefined) return;
    this.#clock.clearTimeout(this.#frameTimer);
    this.#frameTimer = undefined;
    this.#scheduleFrame();
  }

  /** Reads the time. A busy-wait would hang on a frozen clock, so after many readings the time creeps on. */
  #read(): number {
    if (++this.#readings > SPIN_READINGS && this.#readings % 100 === 0) {
      this.spunMs++;
      this.#clock.setSystemTime(this.#clock.now + 1);
    }
    return this.#clock.now;
  }

  #scheduleFrame(): void {
    const slowdown = 2 ** Math.max(0, this.#framesSinceStimulus - this.#quickFrames);
    const delay = Math.min(FRAME_MS * slowdown, SLOWEST_FRAME_MS);
    this.#frameTimer ??= Number(this.#clock.setTimeout(() => this.#runFrame(), delay));
  }

  #runFrame(): void {
    this.#frameTimer = undefined;
    this.#framesSinceStimulus++;
    for (const [id, callback] of [...this.#frameCallbacks]) {
      if (this.#frameCallbacks.delete(id)) reportingErrors(() => callback(this.now + this.spunMs));
    }
  }
}

/** What a timer throws is the View's uncaught error, not the probe's. */
function reportingErrors(run: () => void): void {
  try {
    run();
  } catch (error) {
    reportError(error);
  }
}
