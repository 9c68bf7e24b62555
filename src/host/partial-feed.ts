import { Healer } from "../recording/heal";
import { textOf, type Delta } from "../recording/recording";
import { elidePartial } from "../trace/elision";
import type { Recorder } from "../trace/recorder";
import type { JsonObject } from "../values/json";

/** Hosts send at most one partial per frame, however fast the deltas come. */
const COALESCE_MS = 16;
/** Each partial is copied whole into the View, so long ones go out less often. */
const CHARACTERS_POSTED_PER_MS = 2000;
/** The Trace keeps no partial longer than this, or it would grow with the square of the stream. */
const MAX_KEPT_PARTIAL = 4096;
/**
 * If one partial has more deltas than this, they are recorded as one event, since nobody reads them one by
 * one.
 */
const MAX_DELTA_EVENTS = 16;

/** Records deltas and heals them, at a cost that stays linear however long the stream is. */
export class PartialFeed {
  readonly #recorder: Recorder;
  readonly #healer = new Healer();
  #length = 0;

  constructor(recorder: Recorder) {
    this.#recorder = recorder;
    recorder.subscribe((event) => this.#length > MAX_KEPT_PARTIAL && elidePartial(event));
  }

  /** The least time from one partial to the next. */
  get minIntervalMs(): number {
    return Math.max(COALESCE_MS, this.#length / CHARACTERS_POSTED_PER_MS);
  }

  async push(deltas: Delta[]): Promise<JsonObject> {
    const text = textOf(deltas);
    const merged = deltas.length > MAX_DELTA_EVENTS && [{ text, count: deltas.length }];
    for (const delta of merged || deltas.map(({ text }) => ({ text })))
      this.#recorder.record({ kind: "delta", ...delta });
    await this.#healer.push(text);
    this.#length += text.length;
    return this.#healer.snapshot();
  }
}
