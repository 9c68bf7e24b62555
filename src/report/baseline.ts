import * as z from "zod";
import { BROWSER_NAMES, inBrowser, unlessDefault } from "../trace/browser";
import type { Strictness } from "./exit-code";
import { headlineOf, headlinesOf, unlike } from "./likeness";
import type { BaselineEntry, Report, Result } from "./report";

/** Version 1 has no `findings` and no `file`, and so needs no migration. */
export interface Baseline {
  version: 1 | 2;
  failures: BaselineEntry[];
}

export const baselineSchema: z.ZodType<Baseline> = z.strictObject({
  version: z.literal([1, 2], "This Viewlab reads only versions 1 and 2"),
  failures: z.array(
    z.strictObject({
      target: z.string().optional(),
      file: z.string().optional(),
      tool: z.string(),
      rule: z.string(),
      host: z.string(),
      browser: z.enum(BROWSER_NAMES).optional(),
      findings: z.array(z.string()).optional(),
      outcome: z.literal("unknown").optional(),
      reason: z.string().optional(),
    }),
  ),
});

/** What a run can say about the entries of a baseline. */
export interface Scope {
  /** The path of a bare View that was checked without being a target of the config. */
  file?: string;
  /** The config's cases were replaced, so an entry that did not show may still hold. */
  replacesCases?: boolean;
  /** Whether the run would have judged an entry, had its target, tool, rule and host still existed. */
  includes(entry: BaselineEntry): boolean;
}

export function keyOf({ target, tool, rule, host, browser }: BaselineEntry | Result): string {
  return JSON.stringify([target ?? "", tool, rule, host, unlessDefault(browser) ?? ""]);
}

/** Pairs each entry with the result for the same target, tool, rule, host and browser, if the run has one. */
function resultsFor({ results }: Report, { failures }: Baseline, scope: Scope): Map<BaselineEntry, Result> {
  const byKey = new Map(results.map((result) => [keyOf(result), result]));
  return new Map(
    failures.flatMap((entry) => {
      const result = (entry.file ?? scope.file) === scope.file && byKey.get(keyOf(entry));
      return result ? [[entry, result]] : [];
    }),
  );
}

function holds(entry: BaselineEntry, result: Result): boolean {
  return result.outcome === (entry.outcome ?? "fail");
}

/** Marks the results and findings that the baseline lists, and adds what it lists that no longer holds. */
export function withBaseline(report: Report, baseline: Baseline, scope: Scope): Report {
  const paired = resultsFor(report, baseline, scope);
  const entries = new Map([...paired].flatMap(([entry, one]) => (holds(entry, one) ? [[one, entry]] : [])));
  const judged = report.results.map((result) => withEntry(result, entries.get(result)));
  // An unknown outcome that a known failure causes counts as known too, since it cannot be settled until that
  // failure is fixed.
  const known = new Set(judged.filter(({ known }) => known).map(keyOf));
  const results = judged.map((result) =>
    result.outcome === "unknown" && known.has(keyOf({ ...result, rule: result.causedBy ?? "" }))
      ? { ...result, known: true }
      : result,
  );
  const stale = baseline.failures.flatMap(
    (entry) => stalePart(entry, paired.get(entry), report, scope) ?? [],
  );
  return { ...report, results, stale };
}

/**
 * Marks a result as known if its entry lists all its findings. Otherwise only the listed findings are marked,
 * and the new ones are put first.
 */
function withEntry(result: Result, entry?: BaselineEntry): Result {
  if (!entry) return result;
  const { findings: listed } = entry;
  if (!listed || unlike(headlinesOf(result), listed).length === 0) return { ...result, known: true };
  const marked = result.findings.map((finding) =>
    unlike([headlineOf(finding.message)], listed).length > 0 ? finding : { ...finding, known: true },
  );
  return { ...result, findings: marked.sort((one, other) => Number(!!one.known) - Number(!!other.known)) };
}

/** The entry if it no longer holds, or a copy with just the findings that are gone. */
function stalePart(
  entry: BaselineEntry,
  result: Result | undefined,
  { aborted, unmounted = [] }: Report,
  scope: Scope,
): BaselineEntry | undefined {
  if (scope.replacesCases) return undefined;
  if (!result) {
    const wasUnmounted = unmounted.some(({ tool, target }) => tool === entry.tool && target === entry.target);
    return aborted === undefined && !wasUnmounted && scope.includes(entry) ? entry : undefined;
  }
  // A rule whose outcome is unknown may still fail, so its entry is not stale.
  if (result.outcome === "unknown") return undefined;
  if (!holds(entry, result)) return entry;
  const gone = unlike(entry.findings ?? [], headlinesOf(result));
  return gone.length > 0 ? { ...entry, findings: gone } : undefined;
}

/** The baseline under which a report passes. Entries that the run says nothing about stay. */
export function updatedBaseline(
  report: Report,
  earlier: Baseline,
  scope: Scope,
  { strict }: Strictness,
): Baseline {
  const paired = resultsFor(report, earlier, scope);
  const kept = earlier.failures.flatMap((entry) => {
    const result = paired.get(entry);
    if (result?.outcome === "fail") return entry.outcome ? [] : [updatedEntry(entry, result, scope)];
    return stalePart(entry, result, report, scope) ? [] : [entry];
  });
  const listed = new Set([...paired].flatMap(([entry, result]) => (holds(entry, result) ? [result] : [])));
  const added = report.results
    .filter((result) => !listed.has(result))
    .filter(({ outcome, causedBy }) => outcome === "fail" || (strict && outcome === "unknown" && !causedBy))
    .map((result): BaselineEntry => {
      const { target, tool, rule, host, browser, outcome } = result;
      const found = outcome === "unknown" ? { outcome } : { findings: headlinesOf(result) };
      return { target, file: scope.file, tool, rule, host, browser: unlessDefault(browser), ...found };
    });
  // Entries are sorted by code unit and not by locale, so that every machine writes the same file.
  const orderOf = (entry: BaselineEntry): string => (entry.file ?? "") + keyOf(entry);
  const failures = [...kept, ...added].sort(
    (one, other) => Number(orderOf(one) > orderOf(other)) - Number(orderOf(one) < orderOf(other)),
  );
  return { version: 2, failures };
}

/** Findings that are still there keep their old words, so that the file does not change with each line number. */
function updatedEntry(entry: BaselineEntry, result: Result, scope: Scope): BaselineEntry {
  if (scope.replacesCases && !entry.findings) return entry;
  const [before, now] = [entry.findings ?? [], headlinesOf(result)];
  const gone = scope.replacesCases ? [] : unlike(before, now);
  const findings = [...before.filter((each) => !gone.includes(each)), ...unlike(now, before)];
  return { ...entry, file: scope.file, findings };
}

export function describeStale({
  target,
  file,
  tool,
  rule,
  host,
  browser,
  findings = [],
}: BaselineEntry): string {
  const subject = [target ?? file, tool].filter(Boolean).join(" › ");
  return [
    `The baseline lists ${rule} for ${subject} under ${host}${inBrowser(browser)}, which this run did not find.`,
    ...findings.map((finding) => `  ${finding}`),
  ].join("\n");
}

export const STALE_ADVICE = "Remove the entry, or run again with --update-baseline.";
