// How every format groups and words a Report.
import { inBrowser } from "../trace/browser";
import { groupBy, type Some } from "../values/lists";
import type { Coverage } from "./coverage";
import { byWeight, foldedIn, type Status } from "./folding";
import { describeInput, type Finding, type Report, type Result } from "./report";
import { shellWord } from "./shell";

/** One tool of one target. */
export interface Section {
  title: string;
  /** Describes the streams that the tool was checked with. */
  inputs: string;
  /** What the tool said in each call that failed. The reader needs this to make sense of the other results. */
  failedCalls: string[];
  hosts: string[];
  /** How much was explored, under the first host. */
  coverage: Coverage[];
  /** A row for each rule, with a result for each host. */
  rows: Some<Result>[];
  /** The worst first, and those of the baseline last. What follows from one is folded under it. */
  failures: Failure[];
  /** One cause leaves many rules unknown, so each reason is given once. */
  unknowns: { reason: string; rules: string[] }[];
}

/** A failure, with all the hosts under which it is the same. */
export interface Failure extends Result {
  hosts: string[];
  /** The results that follow from it, under the first of those hosts. */
  consequences: Result[];
}

export const MARKS: Record<Status, string> = {
  pass: "✓",
  error: "✗",
  warning: "!",
  note: "i",
  known: "~",
  unknown: "?",
  inapplicable: "-",
};

export function sectionsOf({ results: all, inputs, coverage = [] }: Report): Section[] {
  return groupBy(all, ({ target, tool }) => JSON.stringify([target, tool])).map((results) => {
    const [{ target, tool, host: firstHost }] = results;
    const folded = foldedIn(results);
    const having = (outcome: Result["outcome"]): Result[] =>
      results.filter((result) => result.outcome === outcome && !folded.has(result));
    const alike = groupBy(having("fail"), ({ rule, known, findings }) =>
      JSON.stringify([rule, known, findings.map(({ message }) => message)]),
    );
    return {
      title: target === undefined ? tool : `${target} › ${tool}`,
      inputs: inputs
        .filter((input) => input.target === target && input.tool === tool)
        .map(describeInput)
        .join("; "),
      failedCalls: [
        ...new Set(
          inputs.flatMap((input) => (input.target === target && input.tool === tool && input.failure) || []),
        ),
      ],
      hosts: [...new Set(results.map(({ host }) => host))],
      coverage: coverage.filter(
        (each) => each.target === target && each.tool === tool && each.host === firstHost,
      ),
      rows: groupBy(results, ({ rule }) => rule),
      failures: alike
        .map((group) => ({
          ...group[0],
          hosts: group.map(({ host }) => host),
          consequences: results.filter((result) => folded.get(result) === group[0]),
        }))
        .sort(byWeight),
      unknowns: groupBy(having("unknown"), reasonOf).map((group) => ({
        reason: reasonOf(group[0]),
        rules: [...new Set(group.map(({ rule }) => rule))],
      })),
    };
  });
}

/**
 * The sections worth showing. A tool that was not mounted is left out unless it has a failure of its own, since
 * there may be dozens of such tools.
 */
export function notableSections(report: Report): Section[] {
  const isUnmounted = ({ tool, target }: Result): boolean =>
    !!report.unmounted?.some((each) => each.tool === tool && each.target === target);
  // A fault of a shared View is already reported under the tool that was mounted.
  const reportedReasons = new Set(report.results.filter((result) => !isUnmounted(result)).map(reasonOf));
  return sectionsOf(report).filter(
    ({ rows, failures }) =>
      failures.some((failure) => !reportedReasons.has(reasonOf(failure))) || !rows.flat().some(isUnmounted),
  );
}

/** One sentence on the tools that were not mounted, if there are any. */
export function describeUnmounted({ unmounted = [] }: Report): string | undefined {
  if (unmounted.length === 0) return undefined;
  return `Not mounted, since another tool shows the same View: ${unmounted.map(({ tool }) => tool).join(", ")}. --all-tools checks them in full.`;
}

/** Why a rule has its outcome, if it says. */
export function reasonOf({ findings }: Result): string {
  return findings[0]?.message ?? "";
}

/** Such as "error in claude, chatgpt", or "error in Firefox". */
export function describeFailure({ level, known, hosts, browser }: Failure, section: Section): string {
  const where = [section.hosts.length > 1 && ` in ${hosts.join(", ")}`, inBrowser(browser)].filter(Boolean);
  return `${known ? "known " : ""}${level}${where.join(",")}`;
}

/** One sentence on what follows from a failure, if anything does. */
export function describeConsequences({ consequences }: Failure): string | undefined {
  const [failing = [], open = []] = (["fail", "unknown"] as const).map((wanted) =>
    consequences.filter(({ outcome }) => outcome === wanted).map(({ rule }) => rule),
  );
  const parts = [
    failing.length > 0 && `${failing.join(", ")} ${failing.length === 1 ? "fails" : "fail"} too`,
    open.length > 0 && `${describeRules(open)} could not be judged`,
  ].filter(Boolean);
  return parts.length > 0 ? `Because of this, ${parts.join(", and ")}.` : undefined;
}

export function describeRules(rules: string[]): string {
  return rules.length > 3 ? `${rules.length} rules` : rules.join(", ");
}

export function placeOf({ case: name, scenario, event, known }: Finding): string {
  const parts = [
    known && "known from the baseline",
    name !== undefined && `in the case "${name}"`,
    scenario !== undefined && `in the scenario "${scenario}"`,
    event !== undefined && `at event ${event}`,
  ];
  return parts.filter(Boolean).join(", ");
}

/** The command that shows a finding's Trace, if that was saved. */
export function reopenCommand({ traceFile: path }: Finding): string | undefined {
  return path === undefined ? undefined : `viewlab open ${shellWord(path)}`;
}

/** A finding in plain lines. */
export function describeFinding(finding: Finding): string {
  return [finding.message, placeOf(finding), reopenCommand(finding)].filter(Boolean).join("\n");
}
