// Brings a stored Trace to the current version.
import { stringAt } from "../values/json";
import type { Departure } from "./departure";
import { replyTo, teardownOf } from "./queries";
import type { Trace, TraceEvent } from "./trace";

/** A Trace of any released version. */
export interface StoredTrace extends Omit<Trace, "version" | "events"> {
  version: number;
  events: { kind: string; index: number; atMs: number; viewMs: number }[];
}

/** Version 1 called a departure a caveat, and gave its cause in place of what it affects. */
const CAVEATS = new Map<string | undefined, Pick<Departure, "affects" | "missing">>([
  ["withheld", { affects: ["answers"] }],
  ["no-result", { affects: ["result"], missing: true }],
  ["placeholder", { affects: ["real-result"] }],
  ["sampled", { affects: ["real-arguments"] }],
  ["network", { affects: ["code", "answers"], missing: true }],
  ["asset", { affects: ["styles", "images", "fonts"] }],
  ["unsupported", { affects: ["code"] }],
]);

export function migrated<Stored extends StoredTrace>(stored: Stored): Omit<Stored, keyof Trace> & Trace {
  const trace = { ...stored, version: 2 as const, events: stored.events as TraceEvent[] };
  if (stored.version !== 1) return trace;
  trace.events = stored.events.map(migratedEvent);
  const last = trace.events.at(-1);
  if (last && reachedItsEnd(trace))
    trace.events.push({ kind: "end", index: trace.events.length, atMs: last.atMs, viewMs: last.viewMs });
  return trace;
}

function migratedEvent(event: StoredTrace["events"][number]): TraceEvent {
  if (event.kind === "glance") return { ...event, kind: "picture-summary" } as TraceEvent;
  if (event.kind === "click") {
    // Version 1 wrote a click's target as a tag followed by a quoted label.
    const target = stringAt(event, "target") ?? "";
    const path = [{ do: "click", on: /^<[\w-]+> "(.*)"$/s.exec(target)?.[1] ?? target }];
    return { ...event, kind: "action", path } as TraceEvent;
  }
  if (event.kind !== "caveat") return event as TraceEvent;
  return { ...event, kind: "departure", affects: [], ...CAVEATS.get(stringAt(event, "cause")) } as TraceEvent;
}

/** Version 1 did not mark the end, but a scenario closed with a picture of the View at rest, or with teardown. */
function reachedItsEnd(trace: Trace): boolean {
  if (trace.scenario === "live" || trace.events.some(({ kind }) => kind === "halt")) return false;
  const [teardown, last] = [teardownOf(trace), trace.events.at(-1)];
  if (teardown) return replyTo(trace, teardown) !== undefined;
  return last?.kind === "picture" && !["waiting", "working", "shown"].includes(last.label);
}
