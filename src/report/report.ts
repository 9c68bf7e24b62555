import type { Recording } from "../recording/recording";
import type { Level } from "../rules/rule";
import type { Outcome } from "../rules/verdict";
import type { Action } from "../trace/action";
import type { BrowserName } from "../trace/browser";
import type { Trace } from "../trace/trace";
import type { Coverage } from "./coverage";

export interface Finding {
  message: string;
  scenario?: string;
  /** An index into the events of that scenario's Trace. */
  event?: number;
  /** For a failure, that Trace's index in the Report's `traces`. */
  trace?: number;
  /** The picture that the View should have matched. */
  against?: { trace: number; event: number };
  /** What a user does to reproduce the finding, as the steps of a case. */
  steps?: Action[];
  /** Where the command saved that Trace. */
  traceFile?: string;
  /** The config's case in which it was found, if that has a name or is one of several. */
  case?: string;
  /** Set if the baseline lists this finding, but not all the findings of its result. */
  known?: boolean;
}

export interface Result {
  rule: string;
  tool: string;
  host: string;
  /** The browser that the command ran the View in. */
  browser?: BrowserName;
  level: Level;
  outcome: Outcome;
  findings: Finding[];
  /** The first lines of further findings, if a failure has more than five. */
  omitted?: string[];
  /** The target's name in the config. */
  target?: string;
  /** The rule whose failure, for the same tool and host, this failure or unknown outcome follows from. */
  causedBy?: string;
  /**
   * The facts about the host that this failure rests on, if their sources disagree or say nothing. The failure
   * is then a warning at most.
   */
  disputed?: string[];
  /** The baseline lists it, or the failure that left it unknown, so it does not fail the run. */
  known?: boolean;
}

/** Where the stream that a tool was checked with came from. */
export interface Input extends Pick<Recording, "origin" | "timing"> {
  tool: string;
  source: "recording" | "arguments" | "schema";
  deltas: number;
  /** What the tool said when it failed, and what the user can do. */
  failure?: string;
  /** Set if, after the tool failed, the View got a result that was made up from the output schema. */
  invented?: true;
  target?: string;
}

/** A failure that the user knows of, and for now accepts. */
export interface BaselineEntry {
  /** The target's name in the config, if it has one. */
  target?: string;
  /** For a bare View that is no target of the config, its path from the baseline's folder. */
  file?: string;
  tool: string;
  rule: string;
  host: string;
  /** An entry holds for one browser. Without this field, that is Chromium. */
  browser?: BrowserName;
  /** The first line of each accepted finding. Without this list, the entry covers whatever the rule finds. */
  findings?: string[];
  /** Set if the entry accepts an unknown outcome, which would otherwise fail a strict run. */
  outcome?: "unknown";
  /** The user's own note, which an update keeps. */
  reason?: string;
}

export interface Report {
  version: 1;
  results: Result[];
  inputs: Input[];
  /** Tools and requests that were not called because consent was missing. */
  unconsented: string[];
  /** Tools that got only the verdicts which need no mount, since another tool shows their View. */
  unmounted?: { tool: string; shownBy: string; target?: string }[];
  /** How much of each View was explored. Absent if no selected rule needs exploring. */
  coverage?: Coverage[];
  /** The Traces that failures point at. */
  traces?: Trace[];
  /** Entries of the baseline that no longer hold. */
  stale?: BaselineEntry[];
  /** Why the run ended early, if it did. */
  aborted?: string;
}

export function emptyReport(): Report {
  return { version: 1, results: [], inputs: [], unconsented: [] };
}

export function describeInput({ source, origin, timing, deltas }: Input): string {
  const count = `${deltas} ${deltas === 1 ? "delta" : "deltas"}`;
  if (source === "recording") return `${count}, ${origin}, with ${timing} timing`;
  return `${count}, synthesized from ${source === "schema" ? "the input schema" : "the given arguments"}`;
}
