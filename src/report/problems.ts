// What is wrong with the run itself, rather than with a View. These are the last lines of a check.
import { groupBy } from "../values/lists";
import { describeStale, STALE_ADVICE } from "./baseline";
import { failsRun, isUnsettled, unreportedInventions } from "./exit-code";
import { causesIn } from "./folding";
import { describeRules, reasonOf } from "./outline";
import type { Report, Result } from "./report";

/**
 * A server with many tools may have a reason for each. Only the first few are repeated here, since the report
 * has them all.
 */
const MAX_REASONS = 5;

export interface Problem {
  title: string;
  text: string;
}

const CONSENT_ADVICE =
  "Allow them all with --allow-calls or one with --allow-call NAME (in a config, allowCalls), or supply the result with --result.";

export function problemsOf(report: Report, consentAdvice = CONSENT_ADVICE): Problem[] {
  const { aborted, unconsented, stale = [] } = report;
  const texts = {
    "The baseline is stale": stale.length > 0 && [...stale.map(describeStale), STALE_ADVICE].join("\n"),
    "Viewlab could not tell": whatWouldSettle(report),
    "The tool failed": unreportedInventions(report)[0]?.failure,
    "The run was aborted": aborted,
    "Consent is missing":
      unconsented.length > 0 &&
      `Not called, because consent is missing: ${unconsented.join(", ")}. Only tools marked readOnlyHint are called without consent.\n${consentAdvice}`,
  };
  return Object.entries(texts).flatMap(([title, text]) => (typeof text === "string" ? { title, text } : []));
}

/** The error-level results whose outcome is unknown, and that do not follow from a failure which fails the run. */
export function unexplainedIn(results: Result[]): Result[] {
  const causes = causesIn(results);
  return results.filter((result) => {
    const cause = causes.get(result);
    return isUnsettled(result) && !(cause && failsRun(cause));
  });
}

function whatWouldSettle({ results, unconsented }: Report): string | undefined {
  const remedyOf = (result: Result): string => reasonOf(result).replace(/\n.*/s, "");
  // Missing consent is listed as a problem of its own, so it is left out here.
  const open = unexplainedIn(results).filter(
    (result) => !unconsented.some((name) => remedyOf(result).startsWith(`"${name}"`)),
  );
  if (open.length === 0) return undefined;
  const groups = groupBy(open, (result) => JSON.stringify([result.target, result.tool, remedyOf(result)]));
  const lines = groups.slice(0, MAX_REASONS).map((group) => {
    const [first] = group;
    const rules = describeRules([...new Set(group.map(({ rule }) => rule))]);
    return `  ${[first.target, first.tool].filter(Boolean).join(" › ")}, ${rules}: ${remedyOf(first)}`;
  });
  const more =
    groups.length > MAX_REASONS ? [`  And ${groups.length - MAX_REASONS} more, in the report.`] : [];
  const whether = results.some((result) => failsRun(result)) ? "anything else is wrong" : "the app works";
  return [`Viewlab could not tell whether ${whether}. To settle it:`, ...lines, ...more].join("\n");
}
