import type { Action } from "../trace/action";
import type { Need } from "../trace/departure";
import type { Trace, TraceEvent } from "../trace/trace";

export type Outcome = Verdict["outcome"];

/** Something that a rule found wrong, and where. */
export interface Fault {
  /** What happened, and how to fix it. Lines after the first are details. */
  message: string;
  trace: Trace;
  event?: Pick<TraceEvent, "index">;
  /** A later event that proves this to be a fault, if `event` alone does not. */
  shownBy?: Pick<TraceEvent, "index">;
  /** The Trace whose final picture the View should have matched. */
  expected?: Trace;
  /** The user's actions that lead to it. By default, those of the last action before its event. */
  steps?: Action[];
  /** Replaces the rule's `needs` for this fault, if the fault depends on fewer things than a pass does. */
  needs?: Need[];
}

/** Why Viewlab cannot tell. */
export interface Doubt {
  /** The first line says what the user can do to get a definite outcome. */
  message: string;
  /** If a fault of the app is why the evidence is missing, this is the rule that reports that fault. */
  reportedBy?: string;
  /** What would have been a fault, had the host been a real one. */
  suspected?: Fault;
}

export type Verdict =
  /**
   * `disputed` names the facts about the host that the failure rests on, if their sources disagree or say
   * nothing.
   */
  | { outcome: "fail"; faults: Fault[]; disputed?: string[] }
  | { outcome: "unknown"; doubts: Doubt[] }
  | { outcome: "pass" | "inapplicable"; remark?: string };

export function fail(fault: Fault): Verdict {
  return { outcome: "fail", faults: [fault] };
}

/**
 * Fails if there are faults, and otherwise passes. `judge/verdict.ts` still checks that the pass rests on whole
 * Traces.
 */
export function failIfAny(faults: Fault[], remark?: string): Verdict {
  return faults.length > 0 ? { outcome: "fail", faults } : pass(remark);
}

export function pass(remark?: string): Verdict {
  return { outcome: "pass", remark };
}

export function inapplicable(reason: string): Verdict {
  return { outcome: "inapplicable", remark: reason };
}

export function unknown(message: string, reportedBy?: string): Verdict {
  return { outcome: "unknown", doubts: [{ message, reportedBy }] };
}

/** Thrown where a rule asks for evidence that is not there, which makes its verdict `unknown`. */
export class MissingEvidence extends Error {
  constructor(readonly doubt: Doubt) {
    super(doubt.message);
  }
}
