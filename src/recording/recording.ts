import type { JsonObject } from "../values/json";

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
  /** What the tool answered, if the stream holds that. */
  result?: StreamedResult;
}

export interface StreamedResult {
  /** In the provider's own shape, which is seldom MCP's. */
  content: unknown;
  isError: boolean;
}

export interface Recording {
  version: 1;
  /** Whether a model wrote the deltas. */
  origin: "captured" | "synthesized";
  timing: "captured" | "synthesized";
  calls: Call[];
  /** What the provider reported, or why the stream broke off. */
  error?: string;
}

export function textOf(deltas: { text: string }[]): string {
  return deltas.map(({ text }) => text).join("");
}

/** A Recording as a file. */
export function serialize(recording: Recording): string {
  return `${JSON.stringify(recording, null, 2)}\n`;
}

/** A file name that is safe on every file system, whatever a stream called its tool. */
export function fileNameFor(title: string): string {
  return `${title.replace(/[^\p{L}\p{N}_-]+/gu, "-").slice(0, 60)}.recording.json`;
}

export function describeCall({ name, deltas, complete }: Call): string {
  return `${name} (${deltas.length} ${deltas.length === 1 ? "delta" : "deltas"}${complete ? "" : ", cut off"})`;
}

export function whyNoCalls(recording: Recording): string {
  const cause = recording.error ? `it ended in an error. ${recording.error}` : "the model called no tool.";
  return `The stream holds no tool call: ${cause}`;
}

/** The calls that a tool is given: those named like it, or else the first. */
export function callsFor(recording: Recording, toolName: string): Call[] {
  const named = recording.calls.filter((call) => call.name === toolName);
  return named.length > 0 ? named : recording.calls.slice(0, 1);
}
