import * as z from "zod";
import type { Strictness } from "./exit-code";
import type { BaselineEntry, Report, Result } from "./report";

export interface Baseline {
  version: 1;
  failures: BaselineEntry[];
}

export const baselineSchema: z.ZodType<Baseline> = z.strictObject({
  version: z.literal(1, "This Viewlab reads only version 1"),
  failures: z.array(
    z.strictObject({
      target: z.string().optional(),
      tool: z.string(),
      rule: z.string(),
      host: z.string(),
      outcome: z.literal("unknown").optional(),
      reason: z.string().optional(),
    }),
  ),
});

/** Whether the run would have judged an entry, had its target, tool, rule and host still existed. */
export type Scope = (entry: BaselineEntry) => boolean;

function keyOf({ target, tool, rule, host }: BaselineEntry | Result): string {
  return JSON.stringify([target ?? "", tool, rule, host]);
}

/** Marks the results that the baseline lists, and adds the entries that no longer hold. */
export function withBaseline(report: Report, { failures }: Baseline, inScope: Scope): Report {
  const outcomes = new Map(report.results.map((result) => [keyOf(result), result.outcome]));
  const holds = (entry: BaselineEntry): boolean => outcomes.get(keyOf(entry)) === (entry.outcome ?? "fail");
  const known = new Set(failures.filter(holds).map(keyOf));
  const stale = failures.filter((entry) => {
    const outcome = outcomes.get(keyOf(entry));
    if (outcome === undefined) return report.aborted === undefined && inScope(entry);
    // What could not be established may well still fail.
    return outcome !== "unknown" && !holds(entry);
  });
  // Nothing can be learnt about what a known failure hides, until that is mended.
  const isKnown = (result: Result): boolean =>
    known.has(keyOf(result)) ||
    (result.outcome === "unknown" && known.has(keyOf({ ...result, rule: result.causedBy ?? "" })));
  const results = report.results.map((result) => (isKnown(result) ? { ...result, known: true } : result));
  return { ...report, results, stale };
}

/** The baseline under which a report passes. Entries that the run says nothing about stay. */
export function updatedBaseline(
  report: Report,
  earlier: Baseline,
  inScope: Scope,
  { strict }: Strictness,
): Baseline {
  const { results, stale = [] } = withBaseline(report, earlier, inScope);
  const added = results
    .filter(({ known }) => !known)
    .filter(({ outcome, causedBy }) => outcome === "fail" || (strict && outcome === "unknown" && !causedBy))
    .map(({ target, tool, rule, host, outcome }) => ({
      target,
      tool,
      rule,
      host,
      ...(outcome === "unknown" && { outcome }),
    }));
  const failures = [...earlier.failures.filter((entry) => !stale.includes(entry)), ...added];
  // By code unit, so that every machine writes the same file.
  return {
    version: 1,
    failures: failures.sort(
      (one, other) => Number(keyOf(one) > keyOf(other)) - Number(keyOf(one) < keyOf(other)),
    ),
  };
}

export function describeStale({ target, tool, rule, host }: BaselineEntry): string {
  return `The baseline lists ${rule} for ${[target, tool].filter(Boolean).join(" › ")} under ${host}, which this run did not find.`;
}

export const STALE_ADVICE = "Remove the entry, or run again with --update-baseline.";
