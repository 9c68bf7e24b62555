import { MAX_FRAME_HEIGHT } from "../scenarios/scenario";
import type { Recorder } from "../trace/recorder";
import type { ViewFrame } from "./sandbox/view-frame";
import type { Setting } from "../profiles/setting";
import type { EventOf } from "../trace/trace";

const NUDGE = 50;
/** A taller frame is cut to this height before a nudge, so that a runaway View has room to grow again. */
const TALLEST_NUDGED = 10_000;

export interface Sizing {
  startHeight: number;
  /** Leaves the frame as it is, whatever the View reports. */
  frozen?: boolean;
  /**
   * How many size reports are applied at once. Later ones wait for `catchUp`. This ends a resize feedback
   * loop, in which each round would cost a real frame.
   */
  budget?: number;
}

/** Applies a View's size reports to its frame. */
export class Sizer {
  readonly #frame: ViewFrame;
  readonly #recorder: Recorder;
  readonly #sizing: Sizing;
  #container: Setting["container"];
  #height: number;
  #wanted: number;
  #reported?: number;
  #spent = 0;
  #filling = false;

  constructor(frame: ViewFrame, recorder: Recorder, container: Setting["container"], sizing: Sizing) {
    this.#frame = frame;
    this.#recorder = recorder;
    this.#container = container;
    this.#sizing = sizing;
    this.#height = this.#wanted = container.height ?? sizing.startHeight;
    frame.setHeight(this.#height);
  }

  report(height: number): void {
    const fixed = this.#filling || this.#sizing.frozen || this.#container.height !== undefined;
    if (height >= 0 && !this.#filling) this.#reported = height;
    if (fixed || height < 0) return;
    this.#wanted = Math.min(height, this.#container.maxHeight ?? MAX_FRAME_HEIGHT);
    if (this.lags && this.#spent++ < (this.#sizing.budget ?? Infinity)) this.catchUp();
  }

  setContainer(container: Setting["container"]): void {
    this.#container = container;
    const content = this.#reported ?? this.#sizing.startHeight;
    this.#wanted = container.height ?? Math.min(content, container.maxHeight ?? MAX_FRAME_HEIGHT);
    if (this.lags) this.#apply("container");
  }

  get lags(): boolean {
    return this.#wanted !== this.#height;
  }

  catchUp(): void {
    if (this.lags) this.#apply("report");
  }

  nudge(): void {
    this.#spent = 0;
    this.#wanted = Math.min(this.#height, TALLEST_NUDGED) + NUDGE;
    this.#apply("nudge");
  }

  /** Outside the inline mode the container is fixed, and reports change nothing. */
  fill(filling: boolean): void {
    this.#filling = filling;
    this.#frame.setHeight(filling ? null : this.#height);
  }

  #apply(cause: EventOf<"resize">["cause"]): void {
    if (this.#filling) return;
    this.#height = this.#wanted;
    this.#recorder.record({ kind: "resize", height: this.#height, cause });
    this.#frame.setHeight(this.#height);
  }
}
