import { describeInput, summarize, type Report, type Result } from "./report";
import { inert } from "./terminal";

export type Colour = "red" | "yellow" | "green" | "cyan" | "dim" | "bold";
export type Paint = (colour: Colour, text: string) => string;

const FAILURE_MARKS = { error: ["red", "✗"], warning: ["yellow", "!"], note: ["cyan", "i"] } as const;
const OTHER_MARKS = { pass: ["green", "✓"], unknown: ["yellow", "?"], inapplicable: ["dim", "-"] } as const;

/** The report for a person at a terminal. */
export function formatList(report: Report, paint: Paint): string {
  const lines: string[] = [];
  const idWidth = Math.max(...report.results.map(({ rule }) => rule.length));
  for (const tool of new Set(report.results.map((result) => result.tool))) {
    const inputs = report.inputs.filter((input) => input.tool === tool).map(describeInput);
    lines.push(`${paint("bold", inert(tool))}  ${paint("dim", inputs.join("; "))}`);
    const results = report.results.filter((result) => result.tool === tool);
    for (const [index, result] of results.entries())
      lines.push(...formatResult(result, results[index - 1], idWidth, paint));
    lines.push("");
  }
  if (report.results.length > 0) lines.push(summarize(report.results));
  const failed = report.results.find(({ outcome }) => outcome === "fail");
  if (failed) lines.push(paint("dim", `To read about a rule: viewlab rules ${failed.rule}`));
  return lines.map((line) => `${line.trimEnd()}\n`).join("");
}

function formatResult(result: Result, previous: Result | undefined, idWidth: number, paint: Paint): string[] {
  const { rule, level, outcome, findings } = result;
  const [colour, mark] = outcome === "fail" ? FAILURE_MARKS[level] : OTHER_MARKS[outcome];
  const head = `  ${paint(colour, mark)} ${rule.padEnd(findings.length > 0 ? idWidth : 0)}`;
  const [first] = findings;
  if (!first) return [head];
  if (outcome !== "fail") {
    const reason =
      first.message === previous?.findings[0]?.message ? "As above." : first.message.split("\n")[0];
    return [`${head}  ${paint("dim", inert(`${outcome === "pass" ? "" : `${outcome}: `}${reason}`))}`];
  }
  return [
    `${head}  ${paint(colour, level)}`,
    ...findings.flatMap(({ message, scenario, event }) => [
      ...message.split("\n").map((line) => `      ${inert(line)}`),
      `      ${paint("dim", inert(`in the scenario "${scenario}"${event === undefined ? "" : `, at event ${event}`}`))}`,
    ]),
  ];
}
