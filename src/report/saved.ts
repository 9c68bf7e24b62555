// Traces and Reports as files.
import { byteLength } from "../recording/limits";
import { methodOf, paramsOf, type MessageEvent } from "../trace/queries";
import { snapshotAt, type Snapshot } from "../trace/snapshot";
import type { Trace, TraceEvent } from "../trace/trace";
import { excerpt } from "../values/excerpt";
import { distinct } from "../values/lists";
import type { Finding, Report, Result } from "./report";

/** Longer strings are in practice a View's HTML or a file, which each Trace would repeat. */
const MAX_SAVED_STRING = 100_000;
const SHORTENED_LENGTH = 2000;

/** A Trace by itself, with what the rules found in it. */
export interface TraceFile extends Trace {
  findings?: (Pick<Result, "rule" | "level"> & Pick<Finding, "message" | "event">)[];
}

export interface CaptionedSnapshot extends Snapshot {
  caption: string;
}

/**
 * Makes a Trace small enough to save. Very long strings in messages lose their middle, and `bytes` keeps the
 * original size.
 */
export function withShortenedStrings(trace: Trace): Trace {
  return { ...trace, events: trace.events.map(shortenedEvent) };
}

/** Like `withShortenedStrings`, but it shortens only the View's HTML, which no rule reads from a mount's Trace. */
export function withShortenedHtml(trace: Trace): Trace {
  const holdsHtml = (event: TraceEvent): event is MessageEvent =>
    event.kind === "message" &&
    event.from === "host" &&
    methodOf(event) === "ui/notifications/sandbox-resource-ready";
  return {
    ...trace,
    events: trace.events.map((event) => (holdsHtml(event) ? shortenedHtmlEvent(event) : event)),
  };
}

/** Every mount sends the same HTML, and measuring megabytes of it each time would slow a check down. */
let lastHtml: { html: string; bytes: number } | undefined;

function shortenedHtmlEvent(event: MessageEvent): TraceEvent {
  const { html, ...rest } = paramsOf(event) as { html: string };
  if (html.length <= MAX_SAVED_STRING) return event;
  if (lastHtml?.html !== html) lastHtml = { html, bytes: byteLength(JSON.stringify(html)) - '""'.length };
  const holding = (text: string): object => ({
    ...(event.message as object),
    params: { html: text, ...rest },
  });
  const bytes = byteLength(JSON.stringify(holding(""))) + lastHtml.bytes;
  return { ...event, message: holding(excerpt(html, SHORTENED_LENGTH)), bytes };
}

function shortenedEvent(event: TraceEvent): TraceEvent {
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

/**
 * The snapshot of the View at a finding. If there is an expected snapshot to compare it with, that one comes
 * first.
 */
export function snapshotsOf(
  { traces = [] }: Report,
  { trace, event, against }: Finding,
): CaptionedSnapshot[] {
  const snapshot = (caption: string, index?: number, at = Infinity): CaptionedSnapshot[] => {
    const shown = traces[index ?? -1];
    const found = shown && snapshotAt(shown.events, at);
    return found ? [{ ...found, caption: `${caption} in “${shown.scenario}”` }] : [];
  };
  return against
    ? [...snapshot("Expected (-), as", against.trace, against.event), ...snapshot("Found (+)", trace, event)]
    : snapshot("The View", trace, event);
}
