import type { JsonObject } from "./json";

export interface Delta {
  text: string;
  /** Time since the call began. */
  atMs: number;
}

export interface Call {
  name: string;
  /** Empty when the provider delivered the arguments whole, or there are none. */
  deltas: Delta[];
  complete: boolean;
  /** `{}` for a call without arguments, `null` when the stream was cut off. */
  arguments: JsonObject | null;
}

export interface Recording {
  version: 1;
  /** Whether a model wrote the deltas. */
  origin: "captured" | "synthesized";
  timing: "captured" | "synthesized";
  calls: Call[];
  /** What the provider reported, if the stream ended in an error. */
  error?: string;
}

/** The calls that a tool is given: those named like it, or else the first. */
export function callsFor(recording: Recording, toolName: string): Call[] {
  const named = recording.calls.filter((call) => call.name === toolName);
  return named.length > 0 ? named : recording.calls.slice(0, 1);
}
