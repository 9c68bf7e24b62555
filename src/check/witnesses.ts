import type { Finding } from "../report/report";
import { slimmed } from "../report/saved";
import type { Verdict } from "../rules/verdict";
import { pictureEvent } from "../trace/queries";
import type { Trace } from "../trace/trace";

/** Collects the Traces that failures point at, each once, for a Report. */
export class Witnesses {
  readonly traces: Trace[] = [];
  readonly #indexes = new WeakMap<Trace, number>();

  findingsOf({ outcome, findings }: Verdict, tool: string): Finding[] {
    return findings.map(({ seenIn, comparedWith, ...finding }) => {
      if (outcome !== "fail" || !seenIn) return finding;
      const trace = this.#keep(seenIn, tool);
      const expected = comparedWith && pictureEvent(comparedWith, "final");
      if (!expected) return { ...finding, trace };
      return { ...finding, trace, against: { trace: this.#keep(comparedWith, tool), event: expected.index } };
    });
  }

  #keep(trace: Trace, tool: string): number {
    const index = this.#indexes.get(trace) ?? this.traces.push({ ...slimmed(trace), tool }) - 1;
    this.#indexes.set(trace, index);
    return index;
  }
}
