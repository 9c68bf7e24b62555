// Which results a reader is shown under their cause, and not by themselves.
import type { Result } from "./report";

export type Status = "pass" | "error" | "warning" | "note" | "known" | "unknown" | "inapplicable";

const HEAVIEST_FIRST: Status[] = ["error", "warning", "note", "known"];

export function statusOf({ outcome, level, known }: Result): Status {
  if (outcome !== "fail") return outcome;
  return known ? "known" : level;
}

/** Sorts failures with the worst first, and those of the baseline last. */
export function byWeight(one: Result, other: Result): number {
  return HEAVIEST_FIRST.indexOf(statusOf(one)) - HEAVIEST_FIRST.indexOf(statusOf(other));
}

/** Each result that follows from a failure, with that failure. */
export function causesIn(results: Result[]): Map<Result, Result> {
  const keyOf = ({ target, tool, host }: Result, rule?: string): string =>
    JSON.stringify([target, tool, host, rule]);
  const failures = new Map(
    results.flatMap((each) => (each.outcome === "fail" ? [[keyOf(each, each.rule), each]] : [])),
  );
  return new Map(
    results.flatMap((result) => {
      const cause = result.causedBy && failures.get(keyOf(result, result.causedBy));
      return cause ? [[result, cause]] : [];
    }),
  );
}

/**
 * Like `causesIn`, without the failures that are more severe than their cause: a warning must never hide an
 * error.
 */
export function foldedIn(results: Result[]): Map<Result, Result> {
  const folds = ([result, cause]: [Result, Result]): boolean =>
    result.outcome === "unknown" || byWeight(cause, result) <= 0;
  return new Map([...causesIn(results)].filter(folds));
}
