// How every format groups and words a Report.
import { groupBy, type Some } from "../values/lists";
import { describeStale, STALE_ADVICE } from "./baseline";
import { describeInput, type Finding, type Report, type Result } from "./report";
import { shellWord } from "./shell";

/** One tool of one target. */
export interface Section {
  title: string;
  /** What was streamed into it. */
  inputs: string;
  hosts: string[];
  /** A row for each rule, with a result for each host. */
  rows: Some<Result>[];
  /** The worst first, and those of the baseline last. */
  failures: Failure[];
  /** One cause leaves many rules unknown, so each reason is given once. */
  unknowns: { reason: string; rules: string[] }[];
}

/** A failure, with all the hosts under which it is the same. */
export interface Failure extends Result {
  hosts: string[];
}

/** What is wrong with the run itself, rather than with a View. */
export interface Problem {
  title: string;
  text: string;
}

export const MARKS = {
  pass: "✓",
  error: "✗",
  warning: "!",
  note: "i",
  known: "~",
  unknown: "?",
  inapplicable: "-",
};
export type Status = keyof typeof MARKS;
const BY_WEIGHT: Status[] = ["error", "warning", "note", "known"];

export function statusOf({ outcome, level, known }: Result): Status {
  if (outcome !== "fail") return outcome;
  return known ? "known" : level;
}

export function sectionsOf({ results: all, inputs }: Report): Section[] {
  return groupBy(all, ({ target, tool }) => JSON.stringify([target, tool])).map((results) => {
    const [{ target, tool }] = results;
    const having = (outcome: Result["outcome"]): Result[] =>
      results.filter((result) => result.outcome === outcome);
    const alike = groupBy(having("fail"), ({ rule, known, findings }) =>
      JSON.stringify([rule, known, findings.map(({ message }) => message)]),
    );
    return {
      title: target === undefined ? tool : `${target} › ${tool}`,
      inputs: inputs
        .filter((input) => input.target === target && input.tool === tool)
        .map(describeInput)
        .join("; "),
      hosts: [...new Set(results.map(({ host }) => host))],
      rows: groupBy(results, ({ rule }) => rule),
      failures: alike
        .map((group) => ({ ...group[0], hosts: group.map(({ host }) => host) }))
        .sort((one, other) => BY_WEIGHT.indexOf(statusOf(one)) - BY_WEIGHT.indexOf(statusOf(other))),
      unknowns: groupBy(having("unknown"), reasonOf).map((group) => ({
        reason: reasonOf(group[0]),
        rules: [...new Set(group.map(({ rule }) => rule))],
      })),
    };
  });
}

export function problemsOf({ aborted, unconsented, stale = [] }: Report): Problem[] {
  const consentAdvice =
    `Not called, for want of consent: ${unconsented.join(", ")}. Only tools marked readOnlyHint are called unasked.\n` +
    "Allow them all with --allow-calls or one with --allow-call NAME (in a config, allowCalls), or supply the result with --result.";
  return [
    ...(stale.length > 0
      ? [{ title: "The baseline is stale", text: [...stale.map(describeStale), STALE_ADVICE].join("\n") }]
      : []),
    ...(aborted === undefined ? [] : [{ title: "The run was aborted", text: aborted }]),
    ...(unconsented.length > 0 ? [{ title: "Consent is missing", text: consentAdvice }] : []),
  ];
}

/** Why a rule has its outcome, if it says. */
export function reasonOf({ findings }: Result): string {
  return findings[0]?.message ?? "";
}

/** Such as "error in claude, chatgpt". */
export function describeFailure({ level, known, hosts }: Failure, section: Section): string {
  return `${known ? "known " : ""}${level}${section.hosts.length > 1 ? ` in ${hosts.join(", ")}` : ""}`;
}

export function describeRules(rules: string[]): string {
  return rules.length > 3 ? `${rules.length} rules` : rules.join(", ");
}

export function placeOf({ case: name, scenario, event }: Finding): string {
  const parts = [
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
