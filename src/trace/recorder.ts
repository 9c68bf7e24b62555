import type { Occurrence, Trace, TraceEvent } from "./trace";

/** Stamps what happens and appends it to a Trace. */
export class Recorder {
  readonly trace: Trace;
  /** Set while a check owns the View's clock. */
  viewMs?: number;
  readonly #startedAt: number;
  readonly #listeners = new Set<(event: TraceEvent) => void>();
  #closed = false;

  /** With `earlier`, the new Trace continues that one. */
  constructor(scenario: string, earlier?: Trace) {
    this.trace = { version: 2, scenario, events: [...(earlier?.events ?? [])] };
    this.#startedAt = performance.now() - (earlier?.events.at(-1)?.atMs ?? 0);
  }

  record(occurrence: Occurrence): void {
    if (this.#closed) return;
    const atMs = Math.round(performance.now() - this.#startedAt);
    const event = { ...occurrence, index: this.trace.events.length, atMs, viewMs: this.viewMs ?? atMs };
    this.trace.events.push(event);
    for (const listener of this.#listeners) listener(event);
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
}
