// Traces and Reports as files.
import { byteLength } from "../recording/limits";
import { excerpt } from "../recording/json";
import { distinct } from "../recording/lists";
import { stillAt, type Still } from "../trace/snapshot";
import type { Trace, TraceEvent } from "../trace/trace";
import type { Finding, Report, Result } from "./report";

/** Longer strings are in practice a View's HTML or a file, which each Trace would repeat. */
const MAX_SAVED_STRING = 100_000;
const SHORTENED_LENGTH = 2000;

/** A Trace by itself, with what the rules found in it. */
export interface TraceFile extends Trace {
  findings?: (Pick<Result, "rule" | "level"> & Pick<Finding, "message" | "event">)[];
}

export interface CaptionedStill extends Still {
  caption: string;
}

/** A Trace fit for keeping: very long strings in messages lose their middle, and `bytes` says what was sent. */
export function slimmed(trace: Trace): Trace {
  return { ...trace, events: trace.events.map(slimEvent) };
}

function slimEvent(event: TraceEvent): TraceEvent {
  if (event.kind !== "message") return event;
  const json = JSON.stringify(event.message) ?? "";
  if (json.length <= MAX_SAVED_STRING) return event;
  const shortened = JSON.stringify(event.message, (_key, value: unknown) =>
    typeof value === "string" && value.length > MAX_SAVED_STRING ? excerpt(value, SHORTENED_LENGTH) : value,
  );
  return shortened === json ? event : { ...event, message: JSON.parse(shortened), bytes: byteLength(json) };
}

/** One of a Report's Traces, as it is saved. */
export function traceFile({ results, traces }: Report, index: number): TraceFile {
  const trace = traces?.[index];
  if (!trace) throw new Error(`The Report has no Trace ${index}.`);
  const findings = results.flatMap(({ rule, level, findings }) =>
    findings.flatMap(({ message, event, trace }) => (trace === index ? { rule, level, message, event } : [])),
  );
  return { ...trace, findings: distinct(findings, ({ rule, message }) => rule + message) };
}

/** What the View looked like at a finding, after what it should have looked like if that is known. */
export function stillsOf({ traces = [] }: Report, { trace, event, against }: Finding): CaptionedStill[] {
  const still = (caption: string, index?: number, at = Infinity): CaptionedStill[] => {
    const shown = traces[index ?? -1];
    const found = shown && stillAt(shown.events, at);
    return found ? [{ ...found, caption: `${caption} in “${shown.scenario}”` }] : [];
  };
  return against
    ? [...still("Expected (-), as", against.trace, against.event), ...still("Found (+)", trace, event)]
    : still("The View", trace, event);
}
