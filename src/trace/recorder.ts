import type { Occurrence, Trace, TraceEvent } from "./trace";

/** Stamps what happens and appends it to a Trace. */
export class Recorder {
  readonly trace: Trace;
  /** Set while a check owns the View's clock. */
  viewMs?: number;
  /** Called when an event that is already recorded has gained its remaining fields. */
  onCompleted?: () => void;
  readonly #startedAt: number;
  readonly #listeners = new Set<(event: TraceEvent) => void>();
  readonly #unfinished = new Set<Promise<void>>();
  #closed = false;

  /** With `earlier`, the new Trace continues that one. */
  constructor(scenario: string, earlier?: Trace) {
    this.trace = { version: 2, scenario, events: [...(earlier?.events ?? [])] };
    this.#startedAt = performance.now() - (earlier?.events.at(-1)?.atMs ?? 0);
  }

  /** The event takes its place in the order now, and gains the fields of `rest` once those are known. */
  record(occurrence: Occurrence, rest?: Promise<Partial<Occurrence>>): void {
    if (this.#closed) return;
    const atMs = Math.round(performance.now() - this.#startedAt);
    const event = { ...occurrence, index: this.trace.events.length, atMs, viewMs: this.viewMs ?? atMs };
    this.trace.events.push(event);
    if (rest) this.#complete(event, rest);
    for (const listener of this.#listeners) listener(event);
  }

  /** Resolves when the events so far have all their fields. Nothing may judge the Trace before. */
  async completed(): Promise<void> {
    await Promise.all(this.#unfinished);
  }

  /** Ends the Trace of a scenario. An answer that comes late must not change what rules have already read. */
  close(): Trace {
    if (!this.trace.events.some(({ kind }) => kind === "halt")) this.record({ kind: "end" });
    this.#closed = true;
    return this.trace;
  }

  subscribe(listener: (event: TraceEvent) => void): void {
    this.#listeners.add(listener);
  }

  #complete(event: TraceEvent, rest: Promise<object>): void {
    const completing = rest
      .then((fields) => {
        this.trace.events[event.index] = { ...event, ...fields };
        this.onCompleted?.();
      })
      // The event is still valid without the extra fields.
      .catch(() => {})
      .finally(() => this.#unfinished.delete(completing));
    this.#unfinished.add(completing);
  }
}
