// Decides whether a Report passes. The command, the fixture, each format and the playground all use this.
import type { Input, Report, Result } from "./report";

export interface Strictness {
  /** Warnings and unknown outcomes fail the run too. */
  strict?: boolean;
}

/** Indexed by exit code. */
export const CONCLUSIONS = ["Passed", "Failed", "Could not tell"] as const;

export function failsRun({ level, outcome, known }: Result, { strict = false }: Strictness = {}): boolean {
  if (known) return false;
  return outcome === "fail"
    ? level === "error" || (strict && level === "warning")
    : strict && outcome === "unknown";
}

/** An error-level rule that has not been seen to hold, which keeps the run from passing. */
export function isUnsettled({ level, outcome, known }: Result): boolean {
  return !known && level === "error" && outcome === "unknown";
}

/** 0 means that the app works, 1 that it does not, and 2 that Viewlab could not tell. */
export function exitCode(report: Report, strictness: Strictness = {}): 0 | 1 | 2 {
  const { results, aborted, unconsented, stale = [] } = report;
  if (stale.length > 0 || results.some((result) => failsRun(result, strictness))) return 1;
  const isOpen =
    unconsented.length > 0 || results.some(isUnsettled) || unreportedInventions(report).length > 0;
  return aborted !== undefined || isOpen ? 2 : 0;
}

/**
 * The inputs for which the tool failed and Viewlab invented a result, where no rule reports that. A View that
 * works on an invented result does not show that the app works. server/output-schema normally reports it, but
 * may not be selected.
 */
export function unreportedInventions({ inputs, results }: Report): Input[] {
  return inputs.filter(
    ({ invented, tool, target }) =>
      invented &&
      !results.some(
        (each) => each.rule === "server/output-schema" && each.tool === tool && each.target === target,
      ),
  );
}
