import { Healer } from "../recording/heal";
import { REPLY_WAIT_MS } from "../scenarios/scenario";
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

/** Hosts send a partial a frame at most, however fast the deltas come. */
const COALESCE_MS = 16;

/** Plays one call into a View on the real clock, under the user's control. */
export class LivePlayer {
  readonly mount: Mount;
  speed = 1;
  readonly #subject: Subject;
  readonly #options: MountOptions;
  readonly #onChange: (playback: Playback) => void;
  readonly #healer = new Healer();
  readonly #callEnded = new AbortController();
  #playback: Playback = { phase: "handshake", playing: false, position: 0 };
  #timer?: ReturnType<typeof setTimeout>;
  #inputSent = false;
  /** Steps run one after another, however fast they are asked for. */
  #steps: Promise<void>;

  constructor(subject: Subject, options: MountOptions, onChange: (playback: Playback) => void) {
    this.#subject = subject;
    this.#options = options;
    this.#onChange = onChange;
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
    const { deltas } = this.#subject.call;
    const nowMs = deltas[position - 1]?.atMs ?? 0;
    const dueMs = Math.max(deltas[position]?.atMs ?? nowMs, nowMs + COALESCE_MS * this.speed);
    let count = 1;
    while ((deltas[position + count]?.atMs ?? Infinity) <= dueMs) count++;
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

    if (deltas.length > 0) {
      for (const { text } of deltas) recorder.record({ kind: "delta", text });
      await this.#healer.push(deltas.map(({ text }) => text).join(""));
      this.#update({ position: position + deltas.length });
      if (!ended.aborted) await this.mount.sendPartial(this.#healer.snapshot());
    } else if (!this.#inputSent) {
      this.#inputSent = true;
      await deliverInput(this.mount, this.#subject, recorder);
      if (!this.#subject.call.arguments) this.#end("cancelled");
    } else {
      this.#update({ phase: "calling" });
      await deliverResult(this.mount, this.#subject, recorder, ended);
      if (!ended.aborted) this.#end("done");
    }
  }
}
