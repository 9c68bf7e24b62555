// A run as a file: what was checked, and every Trace that a rule asked for.
import type { Report } from "../report/report";
import { selectRules } from "../rules/catalogue";
import { keyOf } from "../scenarios/key";
import type { Trace } from "../trace/trace";
import { dig } from "../values/json";
import { notPlayed } from "./not-played";
import { judgeRun, type Run, type RunCall } from "./run";

export interface SavedCall extends RunCall {
  /** The Traces, by the key of their scenario. */
  traces: Record<string, Trace>;
}

export interface SavedRun extends Run<SavedCall>, Pick<Report, "unconsented" | "aborted"> {
  version: 1;
  /** The ids of the rules that were judged. */
  rules: string[];
}

/**
 * Rebuilds the run's Report, before a config's levels and baseline apply. `selectors` limits it to some
 * rules.
 */
export async function judgeSavedRun(run: SavedRun, selectors: string[] = run.rules): Promise<Report> {
  if (dig(run, "version") !== 1 || !Array.isArray(run.tools) || !run.discovery)
    throw new Error("This is not a saved run of version 1, as viewlab check --save-run writes one.");
  const report = await judgeRun(run, {
    rules: selectRules(selectors),
    playerOf:
      ({ traces }) =>
      async (scenario) =>
        traces[keyOf(scenario)] ?? notPlayed(scenario),
  });
  const aborted = report.aborted ?? run.aborted;
  return { ...report, unconsented: run.unconsented, ...(aborted !== undefined && { aborted }) };
}
