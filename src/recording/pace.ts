// Made-up fragments and times. They are seeded, so the same text gives the same stream on every run.
import { seededRandom } from "../values/random";
import { textOf, type Call, type Delta, type Recording } from "./recording";
import { walkStructure } from "./walk-structure";

export const PACES = {
  tokens: "Token by token",
  bursty: "Bursty",
  values: "Each value whole",
  whole: "All at once",
};
export type Pace = keyof typeof PACES;

export const SYNTHESIZED = { origin: "synthesized", timing: "synthesized" } as const;

/** Twenty evenly spaced quantiles of the fragment lengths in public recordings (docs/recordings.md). */
const FRAGMENT_LENGTHS = [1, 2, 2, 3, 3, 4, 4, 5, 5, 6, 7, 7, 8, 9, 9, 10, 11, 11, 12, 19];
const GAP_MS = { least: 8, perCharacter: 2.5, most: 400 };
const BURST = { mostDeltas: 12, leastPauseMs: 90, pauseSpreadMs: 60 };

/** A steady cadence, in which a longer fragment takes longer to write. */
export function pace(fragments: string[]): Delta[] {
  const random = seededRandom(1);
  let atMs = 0;
  return fragments.map((text) => {
    const gapMs = Math.min(GAP_MS.least + text.length * GAP_MS.perCharacter, GAP_MS.most);
    return { text, atMs: (atMs += Math.round(gapMs * (0.5 + random()))) };
  });
}

export function synthesizeDeltas(json: string, preset: Pace): Delta[] {
  switch (preset) {
    case "tokens":
      return pace(tokens(json));
    case "bursty":
      return inBursts(tokens(json));
    case "values":
      return pace(members(json));
    case "whole":
      return pace([json]);
  }
}

/** The same call, cut and timed anew. One that was delivered whole gains deltas. */
export function repaceCall(call: Call, preset: Pace): Call {
  const json = textOf(call.deltas) || (call.arguments ? JSON.stringify(call.arguments) : "");
  return { ...call, deltas: json ? synthesizeDeltas(json, preset) : [] };
}

export function repace(recording: Recording, preset: Pace): Recording {
  return { ...recording, ...SYNTHESIZED, calls: recording.calls.map((call) => repaceCall(call, preset)) };
}

function tokens(json: string): string[] {
  const random = seededRandom(2);
  const fragments: string[] = [];
  for (let start = 0; start < json.length;) {
    let end = start + (FRAGMENT_LENGTHS[Math.floor(random() * FRAGMENT_LENGTHS.length)] ?? 1);
    // Providers send UTF-8, which cannot carry half a surrogate pair.
    if ((json.codePointAt(end - 1) ?? 0) > 0xffff) end++;
    fragments.push(json.slice(start, end));
    start = end;
  }
  return fragments;
}

/** Cuts after each top-level property, as a provider does that holds a value back until it is valid. */
function members(json: string): string[] {
  const cuts = [0];
  walkStructure(json, (character, depth, index) => {
    if (character === "," && depth === 1) cuts.push(index + 1);
  });
  return cuts.map((cut, index) => json.slice(cut, cuts[index + 1])).filter(Boolean);
}

function inBursts(fragments: string[]): Delta[] {
  const random = seededRandom(3);
  let [atMs, left] = [0, 0];
  return fragments.map((text) => {
    if (left === 0) {
      left = 1 + Math.floor(random() * BURST.mostDeltas);
      atMs += BURST.leastPauseMs + Math.round(random() * BURST.pauseSpreadMs);
    } else atMs++;
    left--;
    return { text, atMs };
  });
}
