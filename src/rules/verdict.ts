import type { Action } from "../trace/action";
import type { Need } from "../trace/departure";
import type { Trace, TraceEvent } from "../trace/trace";

export type Outcome = Verdict["outcome"];

/** Something that a rule found wrong, and where. */
export interface Fault {
  /** What happened, and how to mend it. Lines after the first are details. */
  message: string;
  trace: Trace;
  event?: Pick<TraceEvent, "index">;
  /** The later event that shows it to be a fault, if it takes one. */
  shownBy?: Pick<TraceEvent, "index">;
  /** The Trace whose final picture it should have matched. */
  expected?: Trace;
  /** The user's actions that lead to it. By default, those of the last action before its event. */
  steps?: Action[];
  /** Set if this fault rests on less than the rule's pass does. */
  needs?: Need[];
}

/** Why Viewlab cannot tell. */
export interface Doubt {
  /** Its first line says what would settle it. */
  message: string;
  /** The rule that reports what took the evidence away, if that is a fault of the app. */
  reportedBy?: string;
  /** What would have been a fault, had the host been a real one. */
  suspected?: Fault;
}

export type Verdict =
  /** `disputed` names the facts of the host that the failure rests on, if their sources leave them open. */
  | { outcome: "fail"; faults: Fault[]; disputed?: string[] }
  | { outcome: "unknown"; doubts: Doubt[] }
  | { outcome: "pass" | "inapplicable"; remark?: string };

export function fail(fault: Fault): Verdict {
  return { outcome: "fail", faults: [fault] };
}

/** For a rule that has looked for faults. The pass still has to be earned: see `judge/verdict.ts`. */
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
