import type { Caveat, Occurrence, Trace, TraceEvent } from "./trace";

/** Stamps what happens and appends it to a Trace. */
export class Recorder {
  readonly trace: Trace;
  /** Set while a check owns the View's clock. */
  viewMs?: number;
  readonly #startedAt: number;
  readonly #listeners = new Set<(event: TraceEvent) => void>();

  /** With `earlier`, the new Trace continues that one. */
  constructor(scenario: string, earlier?: Trace) {
    this.trace = { version: 1, scenario, events: [...(earlier?.events ?? [])] };
    this.#startedAt = performance.now() - (earlier?.events.at(-1)?.atMs ?? 0);
  }

  record(occurrence: Occurrence): void {
    const atMs = Math.round(performance.now() - this.#startedAt);
    const event = { ...occurrence, index: this.trace.events.length, atMs, viewMs: this.viewMs ?? atMs };
    this.trace.events.push(event);
    for (const listener of this.#listeners) listener(event);
  }

  caveat(cause: Caveat["cause"], text: string): void {
    this.record({ kind: "caveat", cause, text });
  }

  subscribe(listener: (event: TraceEvent) => void): void {
    this.#listeners.add(listener);
  }
}
