import { Healer } from "../recording/heal";
import { textOf, type Delta } from "../recording/recording";
import { REPLY_WAIT_MS } from "../scenarios/scenario";
import { elidePartial } from "../trace/elision";
import { deliverInput, deliverResult } from "./deliver";
import { Mount, type MountOptions } from "./mount";
import type { Subject } from "./subject";

export type Phase = "handshake" | "streaming" | "calling" | "done" | "cancelled" | "closing" | "closed";

export interface Playback {
  phase: Phase;
  playing: boolean;
  /** Deltas delivered so far. */
  position: number;
}

/** A model that is still writing the call. The call's deltas grow in place, and play as they come. */
export interface Arrival {
  /** The call is in its final state. */
  ended: Promise<unknown>;
  stop(): void;
}

export type LiveSubject = Subject & { arrival?: Arrival };

/** Hosts send a partial a frame at most, however fast the deltas come. */
const COALESCE_MS = 16;
/** Each partial is copied whole into the View, so long ones go out less often. */
const CHARACTERS_POSTED_PER_MS = 2000;
/** The Trace keeps no partial longer than this, or it would grow with the square of the stream. */
const MAX_KEPT_PARTIAL = 4096;
/** More deltas than this in one partial are one event, since nobody reads them singly. */
const MAX_DELTA_EVENTS = 16;

/** Plays one call into a View on the real clock, under the user's control. */
export class LivePlayer {
  readonly mount: Mount;
  speed = 1;
  readonly #subject: LiveSubject;
  readonly #options: MountOptions;
  readonly #onChange: (playback: Playback) => void;
  readonly #healer = new Healer();
  readonly #callEnded = new AbortController();
  #playback: Playback = { phase: "handshake", playing: false, position: 0 };
  #timer?: ReturnType<typeof setTimeout>;
  #inputSent = false;
  #charactersSent = 0;
  #arriving: boolean;
  /** Steps run one after another, however fast they are asked for. */
  #steps: Promise<void>;

  constructor(subject: LiveSubject, options: MountOptions, onChange: (playback: Playback) => void) {
    this.#subject = subject;
    this.#options = options;
    this.#onChange = onChange;
    this.#arriving = !!subject.arrival;
    void subject.arrival?.ended.then(() => (this.#arriving = false));
    options.recorder.subscribe((event) => this.#charactersSent > MAX_KEPT_PARTIAL && elidePartial(event));
    this.mount = new Mount(options);
    this.mount.bridge.onrequestteardown = () => void this.tearDown();
    this.#steps = this.mount.initialized.then(() => {
      this.#update({ phase: "streaming" });
      this.mount.listViewTools().catch(() => {});
      this.#schedule();
    });
  }

  play(): void {
    this.#update({ playing: true });
    this.#schedule();
  }

  pause(): void {
    clearTimeout(this.#timer);
    this.#update({ playing: false });
  }

  /** One delta, or after the last of them the input, and then the call. */
  step(): void {
    this.pause();
    this.#enqueue(1);
  }

  cancel(): void {
    if (!["streaming", "calling"].includes(this.#playback.phase)) return;
    this.#end("cancelled");
    void this.mount.bridge.sendToolCancelled({ reason: "The user stopped the call." });
  }

  async tearDown(timeoutMs = REPLY_WAIT_MS): Promise<void> {
    const { phase } = this.#playback;
    if (phase === "closing" || phase === "closed") return;
    this.#end("closing");
    if (phase !== "handshake") await this.mount.tearDown(timeoutMs);
    this.remove();
  }

  /** Removes the View without a word to it. */
  remove(): void {
    if (this.#playback.phase === "closed") return;
    this.#end("closed");
    this.mount.remove();
  }

  #end(phase: Phase): void {
    this.#callEnded.abort();
    this.#subject.arrival?.stop();
    clearTimeout(this.#timer);
    this.#update({ phase, playing: false });
  }

  #update(change: Partial<Playback>): void {
    this.#playback = { ...this.#playback, ...change };
    this.#onChange(this.#playback);
  }

  #schedule(): void {
    clearTimeout(this.#timer);
    const { phase, playing, position } = this.#playback;
    if (phase !== "streaming" || !playing) return;
    const { call, arrival } = this.#subject;
    const leastWaitMs = Math.max(COALESCE_MS, this.#charactersSent / CHARACTERS_POSTED_PER_MS);
    if (arrival) {
      this.#timer = setTimeout(() => this.#enqueue(Infinity), leastWaitMs);
      return;
    }
    const nowMs = call.deltas[position - 1]?.atMs ?? 0;
    const dueMs = Math.max(call.deltas[position]?.atMs ?? nowMs, nowMs + leastWaitMs * this.speed);
    let count = 1;
    while ((call.deltas[position + count]?.atMs ?? Infinity) <= dueMs) count++;
    this.#timer = setTimeout(() => this.#enqueue(count), (dueMs - nowMs) / this.speed);
  }

  #enqueue(deltaCount: number): void {
    this.#steps = this.#steps.then(() => this.#advance(deltaCount)).then(() => this.#schedule());
  }

  async #advance(deltaCount: number): Promise<void> {
    const { phase, position } = this.#playback;
    if (phase !== "streaming") return;
    const { recorder } = this.#options;
    const ended = this.#callEnded.signal;
    const deltas = this.#subject.call.deltas.slice(position, position + deltaCount);

    if (deltas.length > 0) return this.#sendPartial(deltas);
    if (this.#arriving) return;
    if (!this.#inputSent) {
      this.#inputSent = true;
      await deliverInput(this.mount, this.#subject, recorder);
      if (!this.#subject.call.arguments) this.#end("cancelled");
    } else {
      this.#update({ phase: "calling" });
      await deliverResult(this.mount, this.#subject, recorder, ended);
      if (!ended.aborted) this.#end("done");
    }
  }

  async #sendPartial(deltas: Delta[]): Promise<void> {
    const text = textOf(deltas);
    for (const delta of deltas.length > MAX_DELTA_EVENTS ? [{ text }] : deltas)
      this.#options.recorder.record({ kind: "delta", text: delta.text });
    await this.#healer.push(text);
    this.#charactersSent += text.length;
    this.#update({ position: this.#playback.position + deltas.length });
    if (!this.#callEnded.signal.aborted) await this.mount.sendPartial(this.#healer.snapshot());
  }
}
