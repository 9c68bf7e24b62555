import { between, eventsOf } from "../trace/queries";
import type { Caveat, Trace, TraceEvent } from "../trace/trace";
import { distinct } from "../values/lists";

export type Outcome = "pass" | "fail" | "inapplicable" | "unknown";

export interface Finding {
  message: string;
  scenario?: string;
  /** An index into the events of that scenario's Trace. */
  event?: number;
  seenIn?: Trace;
  /** The run whose final picture it should have matched. */
  comparedWith?: Trace;
}

export interface Verdict {
  outcome: Outcome;
  /** For a failure, what is wrong and how to mend it. Otherwise the reason for the outcome, if it needs one. */
  findings: Finding[];
  /** The View's code did not run, so no other verdict on it can be trusted. */
  blocking?: boolean;
}

const WORST_FIRST: Outcome[] = ["fail", "unknown", "pass", "inapplicable"];
const MAX_FINDINGS = 5;

/** Caveats after which any misbehaviour may be our doing. */
export const OUR_DOING: Caveat["cause"][] = ["withheld", "network", "asset", "unsupported"];
/** Caveats after which the View may lack the data that it was written for. */
export const OUR_DATA: Caveat["cause"][] = ["no-result", "placeholder", "sampled"];

export function pass(note?: string): Verdict {
  return { outcome: "pass", findings: note ? [{ message: note }] : [] };
}

export function inapplicable(reason: string): Verdict {
  return { outcome: "inapplicable", findings: [{ message: reason }] };
}

export function unknown(reason: string): Verdict {
  return { outcome: "unknown", findings: [{ message: reason }] };
}

/** A failure at an event, or `unknown` if a caveat with one of the `doubts` came before it. */
export function failAt(
  trace: Trace,
  event: Pick<TraceEvent, "index"> | undefined,
  message: string,
  doubts: Caveat["cause"][] = OUR_DOING,
): Verdict {
  const at = { scenario: trace.scenario, event: event?.index, seenIn: trace };
  const caveats = eventsOf(between(trace, undefined, event), "caveat");
  const caveat = doubts.map((doubt) => caveats.find(({ cause }) => cause === doubt)).find(Boolean);
  if (!caveat) return { outcome: "fail", findings: [{ message, ...at }] };
  return {
    outcome: "unknown",
    findings: [{ message: `${caveat.text} That may be the cause of this: ${message}`, ...at }],
  };
}

/** The worst of several verdicts, with the distinct findings that go with it. None makes a pass. */
export function worst(verdicts: Verdict[]): Verdict {
  const outcome = WORST_FIRST.find((candidate) => verdicts.some((verdict) => verdict.outcome === candidate));
  const deciding = verdicts.filter((verdict) => verdict.outcome === outcome);
  const findings = distinct(
    deciding.flatMap((verdict) => verdict.findings),
    ({ message }) => message,
  );
  return {
    outcome: outcome ?? "pass",
    findings: findings.slice(0, outcome === "fail" ? MAX_FINDINGS : 1),
    ...(deciding.some((verdict) => verdict.blocking) && { blocking: true }),
  };
}
