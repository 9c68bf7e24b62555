import { inBrowser } from "../trace/browser";
import { foldedIn, statusOf } from "./folding";
import type { Result } from "./report";

/** Such as "1 error, 2 consequences, 3 unknown, 12 passed". */
export function summarize(results: Result[]): string {
  const folded = foldedIn(results);
  const labels = results.map((result) => {
    if (result.known) return "known";
    return folded.has(result) && result.outcome === "fail" ? "folded" : statusOf(result);
  });
  const counted = (label: (typeof labels)[number], one: string, several = one): string[] => {
    const count = labels.filter((each) => each === label).length;
    return count > 0 ? [`${count} ${count === 1 ? one : several}`] : [];
  };
  const counts = [
    counted("error", "error", "errors"),
    counted("warning", "warning", "warnings"),
    counted("note", "note", "notes"),
    counted("folded", "consequence", "consequences"),
    counted("known", "in the baseline"),
    counted("unknown", "unknown"),
    counted("pass", "passed"),
    counted("inapplicable", "inapplicable"),
  ];
  return counts.flat().join(", ") + inBrowser(results[0]?.browser);
}
