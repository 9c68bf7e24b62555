import { Healer } from "../recording/heal";
import type { Call } from "../recording/recording";
import type { JsonObject } from "../values/json";
import { evenly } from "./shapes";

const MAX_PARTIALS = 1000;
/** Each partial repeats all that came before, and `postMessage` copies every one. */
const MAX_CHARACTERS_POSTED = 8_000_000;

export interface TimedPartial {
  /** The deltas since the previous partial. */
  delta: string;
  arguments: JsonObject;
  atMs: number;
}

/** How many partials of this length one run can afford. */
export function affordablePartials(call: Call, wanted: number): number {
  const length = call.deltas.reduce((sum, delta) => sum + delta.text.length, 1);
  return Math.min(wanted, Math.max(8, Math.floor((2 * MAX_CHARACTERS_POSTED) / length)));
}

/** A partial for each delta. Long streams are coalesced, as real hosts do. */
export async function healedStream(call: Call): Promise<TimedPartial[]> {
  const sendAfter = new Set(evenly(call.deltas, affordablePartials(call, MAX_PARTIALS)));
  const healer = new Healer();
  const partials: TimedPartial[] = [];
  let unsent = "";
  for (const delta of call.deltas) {
    unsent += delta.text;
    if (!sendAfter.has(delta)) continue;
    await healer.push(unsent);
    partials.push({ delta: unsent, arguments: healer.snapshot(), atMs: delta.atMs });
    unsent = "";
  }
  return partials;
}
