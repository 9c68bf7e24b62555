// A saved Trace or Report may be a stranger's, or edited by hand. What passes here has the types that pages rely on.
import * as z from "zod";
import { refuseDeepNesting } from "../recording/limits";
import { BROWSER_NAMES } from "../trace/browser";
import { migrated } from "../trace/migrate";
import { messageOf } from "../values/error-message";
import { dig } from "../values/json";
import { emptyReport, type Report } from "./report";
import type { TraceFile } from "./saved";

export type Saved = { trace: TraceFile; report?: undefined } | { report: Report; trace?: undefined };

/** How many levels of nesting a Report, a Trace and JSON-RPC add around a call's arguments. */
const WRAPPING_LEVELS = 12;

const NEWEST = { Report: 1, Trace: 2 };

const [text, count] = [z.string(), z.int().nonnegative()];
const party = z.enum(["host", "view", "server"]);
const level = z.enum(["error", "warning", "note"]);
const pixels = z.number().nonnegative();
const actions = z.array(
  z.object({
    do: z.enum(["click", "hover", "choose", "fill", "slide", "press", "drag"]),
    on: text.optional(),
    value: text.optional(),
  }),
);
const place = z.object({
  file: text,
  line: count,
  column: count.optional(),
  code: z.object({ before: text, after: text }).optional(),
  unmapped: text.optional(),
});
const SUMMARY_FIELDS = { placeholders: z.array(text), errors: z.array(text) };
const FIELDS = {
  delta: { text, count: count.optional() },
  message: { from: party, to: party, message: z.unknown().optional(), bytes: count.optional() },
  snapshot: {
    html: text,
    newSheets: z.array(text),
    sheets: z.array(count),
    colorScheme: z.enum(["light", "dark"]),
    width: pixels,
    height: pixels,
    contentHeight: pixels,
  },
  replay: { call: text },
  resize: { height: z.number() },
  action: { path: actions.min(1) },
  explored: {},
  "uses-openai": {},
  picture: { label: text },
  "picture-summary": SUMMARY_FIELDS,
  error: { message: text, at: text.optional(), place: place.optional() },
  console: { level: text, text, exception: text.optional(), at: text.optional(), place: place.optional() },
  violation: { directive: text, blocked: text },
  request: { method: text, url: text },
  "blocked-api": { api: text },
  permission: { permission: text, api: text },
  "copy-command": {},
  marker: { via: text },
  departure: { text, affects: z.array(text) },
  "load-failure": { asset: text, url: text, cause: text.optional(), place: place.optional() },
  halt: { text },
  end: {},
  // These kinds of event occur only in Traces of version 1.
  glance: SUMMARY_FIELDS,
  caveat: { text },
  click: { target: text },
};
const events = Object.entries(FIELDS).map(([kind, fields]) =>
  z.object({ kind: z.literal(kind), index: count, atMs: z.number(), viewMs: z.number(), ...fields }),
);

const traceSchema = z.object({
  version: z.literal([1, 2]),
  scenario: text,
  tool: text.optional(),
  events: z
    .array(z.discriminatedUnion("kind", events as [(typeof events)[number]]))
    .refine(
      (all) => all.every(({ index }, position) => index === position),
      "their indexes must count up from 0",
    ),
  findings: z.array(z.object({ rule: text, level, message: text, event: count.optional() })).optional(),
});

const findingSchema = z.object({
  message: text,
  scenario: text.optional(),
  event: count.optional(),
  trace: count.optional(),
  against: z.object({ trace: count, event: count }).optional(),
});

const reportSchema = z.object({
  version: z.literal(1),
  results: z.array(
    z.object({
      rule: text,
      tool: text,
      host: text,
      browser: z.enum(BROWSER_NAMES).optional(),
      target: text.optional(),
      causedBy: text.optional(),
      disputed: z.array(text).optional(),
      level,
      outcome: z.enum(["pass", "fail", "inapplicable", "unknown"]),
      findings: z.array(findingSchema),
    }),
  ),
  coverage: z
    .array(
      z.object({
        tool: text,
        screens: z.array(z.object({ steps: actions })),
        controls: z.object({ found: count, used: count, alike: count }),
        unexplored: z.array(z.object({ steps: actions, reason: text })),
      }),
    )
    .optional(),
  traces: z.array(traceSchema).optional(),
  aborted: text.optional(),
  unconsented: z.array(text).optional(),
  stale: z
    .array(
      z.object({
        tool: text,
        rule: text,
        host: text,
        browser: z.enum(BROWSER_NAMES).optional(),
        target: text.optional(),
      }),
    )
    .optional(),
});

export function readSaved(json: string): Saved {
  let value: unknown;
  try {
    value = JSON.parse(json);
  } catch (error) {
    throw new Error(`This is not JSON: ${messageOf(error)}.`, { cause: error });
  }
  const kind = dig(value, "results") ? "Report" : dig(value, "events") ? "Trace" : undefined;
  if (!kind)
    throw new Error("This is neither a Trace nor a Report. To play a stream, give it as --recording.");
  const version = dig(value, "version");
  if (typeof version === "number" && version > NEWEST[kind])
    throw new Error(`This ${kind} has version ${version}, and needs a newer Viewlab.`);
  refuseDeepNesting(value, -WRAPPING_LEVELS);

  const [issue] = (kind === "Report" ? reportSchema : traceSchema).safeParse(value).error?.issues ?? [];
  if (issue) throw new Error(`This ${kind} is damaged at ${issue.path.join(".")}: ${issue.message}.`);
  // The original value is returned and not the parsed one, so that fields of later releases are kept.
  if (kind === "Trace") return { trace: migrated(value as TraceFile) };
  const report = { ...emptyReport(), ...(value as Report) };
  return { report: report.traces ? { ...report, traces: report.traces.map(migrated) } : report };
}
