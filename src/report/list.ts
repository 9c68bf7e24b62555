import { lessonOn } from "../rules/lessons";
import { describeCoverage, describeUnexplored } from "./coverage";
import { byWeight, statusOf, type Status } from "./folding";
import {
  describeConsequences,
  describeFailure,
  describeRules,
  describeUnmounted,
  MARKS,
  notableSections,
  placeOf,
  reasonOf,
  reopenCommand,
  type Failure,
  type Section,
} from "./outline";
import type { Report, Result } from "./report";
import { summarize } from "./summary";
import { inert } from "./terminal";

export type Colour = "red" | "yellow" | "green" | "cyan" | "dim" | "bold";
type Paint = (colour: Colour, text: string) => string;

const COLOURS: Record<Status, Colour> = {
  pass: "green",
  error: "red",
  warning: "yellow",
  note: "cyan",
  known: "dim",
  unknown: "yellow",
  inapplicable: "dim",
};
const MAX_OMITTED = 10;
const LEGEND = Object.entries(MARKS)
  .map(([status, mark]) => `${mark} ${status}`)
  .join("   ");

/** The report for a person at a terminal. For each tool it lists every rule's outcome, and then the details. */
export function formatList(report: Report, paint: Paint = (_colour, text) => text): string {
  const sections = notableSections(report);
  const lines = sections.flatMap((section) => [
    `${paint("bold", inert(section.title))}  ${paint("dim", section.inputs)}`,
    ...section.failedCalls.map((text) => `  ${paint("yellow", inert(text))}`),
    "",
    ...(section.hosts.length > 1 ? hostTable(section, paint) : overview(section.rows.flat(), paint)),
    "",
    ...section.coverage.flatMap((coverage) => [
      `  ${inert(describeCoverage(coverage))}`,
      ...describeUnexplored(coverage).map((line) => `  ${paint("dim", inert(line))}`),
      "",
    ]),
    ...section.unknowns.flatMap(({ reason, rules }) => [
      `  ${paint("yellow", "?")} ${describeRules(rules)}`,
      ...indented(reason),
      "",
    ]),
    ...section.failures.flatMap((failure) => describe(failure, section, paint)),
  ]);
  const unmounted = describeUnmounted(report);
  if (unmounted) lines.push(inert(unmounted), "");
  if (report.results.length > 0) lines.push(summarize(report.results));
  const [failed] = sections.flatMap(({ failures }) => failures).sort(byWeight);
  if (failed) lines.push(paint("dim", `To read about a rule: viewlab rules ${failed.rule}`));
  const lesson = failed && lessonOn(failed.rule);
  if (lesson) lines.push(paint("dim", `${lesson.label} shows it: viewlab open, then ${lesson.url}`));
  return lines.map((line) => `${line.trimEnd()}\n`).join("");
}

function markOf(result: Result, paint: Paint): string {
  return paint(COLOURS[statusOf(result)], MARKS[statusOf(result)]);
}

function overview(results: Result[], paint: Paint): string[] {
  const width = Math.max(...results.map(({ rule }) => rule.length));
  return results.map((result) => {
    const remark = ["pass", "inapplicable"].includes(result.outcome) && reasonOf(result);
    return `  ${markOf(result, paint)} ${remark ? `${result.rule.padEnd(width)}  ${paint("dim", inert(remark))}` : result.rule}`;
  });
}

function hostTable({ hosts, rows }: Section, paint: Paint): string[] {
  const width = Math.max(...rows.map(([{ rule }]) => rule.length));
  const lines = rows.map((row) => {
    const cells = row.map((result) => markOf(result, paint) + " ".repeat(result.host.length - 1));
    return `  ${row[0].rule.padEnd(width)}  ${cells.join("  ")}`;
  });
  return [
    `  ${" ".repeat(width)}  ${paint("bold", hosts.join("  "))}`,
    ...lines,
    "",
    `  ${paint("dim", LEGEND)}`,
  ];
}

function describe(failure: Failure, section: Section, paint: Paint): string[] {
  const heading = `  ${markOf(failure, paint)} ${paint("bold", failure.rule)}  ${describeFailure(failure, section)}`;
  const dimmed = (text?: string): string[] => (text ? indented(text).map((line) => paint("dim", line)) : []);
  return [
    heading,
    ...failure.findings.flatMap((finding) => [
      ...indented(finding.message),
      ...dimmed(placeOf(finding)),
      ...dimmed(reopenCommand(finding)),
    ]),
    ...(failure.omitted ?? []).slice(0, MAX_OMITTED).flatMap(indented),
    ...dimmed(describeConsequences(failure)),
    "",
  ];
}

function indented(text: string): string[] {
  return text.split("\n").map((line) => `      ${inert(line)}`);
}
