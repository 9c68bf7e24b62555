// Describes how a run of `viewlab check --watch` differs from the run before it.
import { keyOf } from "./baseline";
import { statusOf } from "./folding";
import { headlinesOf, unlike } from "./likeness";
import { MARKS } from "./outline";
import type { Report, Result } from "./report";

/** The failures that a user is presumably at work on. */
export function openFailures({ results }: Report): Result[] {
  return results.filter(({ outcome, known, level }) => outcome === "fail" && !known && level !== "note");
}

/** Gives a line for each failure that is fixed, new or different. With `all`, unchanged failures get a line too. */
export function describeChanges(before: Report, after: Report, { all = false } = {}): string[] {
  const earlier = new Map(before.results.map((result) => [keyOf(result), result]));
  const differ = (field: "target" | "tool" | "host"): boolean =>
    new Set(before.results.map((result) => result[field])).size > 1;
  const fields = (["target", "tool", "host"] as const).filter(differ);
  return after.results.flatMap((result) => {
    const change = changeIn(earlier.get(keyOf(result)), result);
    if (!change || (change === UNCHANGED && !all)) return [];
    const where = fields.length > 0 ? ` (${fields.map((field) => result[field]).join(", ")})` : "";
    return `${MARKS[statusOf(result)]} ${result.rule}${where} ${change}`;
  });
}

const UNCHANGED = "still fails";

function changeIn(before: Result | undefined, after: Result): string | undefined {
  const failed = before?.outcome === "fail";
  if (after.outcome !== "fail")
    return failed ? (after.outcome === "unknown" ? "cannot be judged now" : "is fixed") : undefined;
  const [added] = unlike(headlinesOf(after), failed ? headlinesOf(before) : []);
  return added === undefined ? UNCHANGED : `${failed ? "fails in a new way" : "now fails"}: ${added}`;
}
