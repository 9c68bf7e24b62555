import type { JsonObject } from "./json";
import { refuseOversizedArguments } from "./limits";
import { seededRandom } from "./random";
import type { Call, Delta, Recording } from "./recording";

const MAX_FRAGMENT_LENGTH = 12;
const GAP_MS = { least: 10, spread: 30 };

/** Gives untimed fragments a plausible cadence, the same on every run. */
export function pace(fragments: string[]): Delta[] {
  const random = seededRandom(1);
  let atMs = 0;
  return fragments.map((text) => ({
    text,
    atMs: (atMs += Math.round(GAP_MS.least + random() * GAP_MS.spread)),
  }));
}

/** The stream that a model might have written for these arguments. */
export function synthesizeRecording(toolName: string, toolArguments: JsonObject): Recording {
  const json = JSON.stringify(toolArguments);
  refuseOversizedArguments(json);
  const call: Call = {
    name: toolName,
    deltas: pace(fragment(json)),
    complete: true,
    arguments: toolArguments,
  };
  return { version: 1, origin: "synthesized", timing: "synthesized", calls: [call] };
}

function fragment(json: string): string[] {
  const random = seededRandom(2);
  const fragments: string[] = [];
  for (let start = 0; start < json.length;) {
    const end = start + 2 + Math.floor(random() * (MAX_FRAGMENT_LENGTH - 1));
    fragments.push(json.slice(start, end));
    start = end;
  }
  return fragments;
}
