import { describeInput, summarize, type Report, type Result } from "./report";
import { inert } from "./terminal";

export type Colour = "red" | "yellow" | "green" | "cyan" | "dim" | "bold";
export type Paint = (colour: Colour, text: string) => string;

const FAILURE_MARKS = { error: ["red", "✗"], warning: ["yellow", "!"], note: ["cyan", "i"] } as const;
const OTHER_MARKS = { pass: ["green", "✓"], unknown: ["yellow", "?"], inapplicable: ["dim", "-"] } as const;
const LEGEND = "✓ passed   ✗ error   ! warning   i note   ? unknown   - inapplicable";

/** The report for a person at a terminal: for each tool every rule at a glance, then what needs reading. */
export function formatList(report: Report, paint: Paint): string {
  const lines: string[] = [];
  for (const [tool, results] of groupBy(report.results, (result) => result.tool)) {
    const inputs = report.inputs.filter((input) => input.tool === tool).map(describeInput);
    const severalHosts = new Set(results.map(({ host }) => host)).size > 1;
    lines.push(
      `${paint("bold", inert(tool))}  ${paint("dim", inputs.join("; "))}`,
      "",
      ...(severalHosts ? hostTable(results, paint) : overview(results, paint)),
      "",
      ...unknowns(results, paint),
      ...failures(results, severalHosts, paint),
    );
  }
  if (report.results.length > 0) lines.push(summarize(report.results));
  const failed = report.results.find(({ outcome }) => outcome === "fail");
  if (failed) lines.push(paint("dim", `To read about a rule: viewlab rules ${failed.rule}`));
  return lines.map((line) => `${line.trimEnd()}\n`).join("");
}

function markOf({ outcome, level }: Result, paint: Paint): string {
  const [colour, mark] = outcome === "fail" ? FAILURE_MARKS[level] : OTHER_MARKS[outcome];
  return paint(colour, mark);
}

function overview(results: Result[], paint: Paint): string[] {
  const width = Math.max(...results.map(({ rule }) => rule.length));
  return results.map((result) => {
    const remark = ["pass", "inapplicable"].includes(result.outcome)
      ? result.findings[0]?.message
      : undefined;
    return `  ${markOf(result, paint)} ${remark ? `${result.rule.padEnd(width)}  ${paint("dim", inert(remark))}` : result.rule}`;
  });
}

function hostTable(results: Result[], paint: Paint): string[] {
  const width = Math.max(...results.map(({ rule }) => rule.length));
  const hosts = [...new Set(results.map(({ host }) => host))];
  const rows = [...groupBy(results, ({ rule }) => rule)].map(([rule, row]) => {
    const cells = row.map((result) => markOf(result, paint) + " ".repeat(result.host.length - 1));
    return `  ${rule.padEnd(width)}  ${cells.join("  ")}`;
  });
  return [
    `  ${" ".repeat(width)}  ${paint("bold", hosts.join("  "))}`,
    ...rows,
    "",
    `  ${paint("dim", LEGEND)}`,
  ];
}

/** One cause leaves many rules unknown, so each reason is given once. */
function unknowns(results: Result[], paint: Paint): string[] {
  const unknown = results.filter(({ outcome }) => outcome === "unknown");
  return [...groupBy(unknown, ({ findings }) => findings[0]?.message ?? "")].flatMap(([reason, group]) => {
    const rules = [...new Set(group.map(({ rule }) => rule))];
    const heading = rules.length > 3 ? `${rules.length} rules` : rules.join(", ");
    return [`  ${paint("yellow", "?")} ${heading}`, ...indented(reason), ""];
  });
}

function failures(results: Result[], severalHosts: boolean, paint: Paint): string[] {
  const failed = results.filter(({ outcome }) => outcome === "fail");
  const alike = groupBy(failed, ({ rule, findings }) =>
    JSON.stringify([rule, findings.map(({ message }) => message)]),
  );
  return [...alike.values()].flatMap((group) => {
    const [first] = group;
    const hosts = severalHosts ? ` in ${group.map(({ host }) => host).join(", ")}` : "";
    return [
      `  ${markOf(first, paint)} ${paint("bold", first.rule)}  ${first.level}${hosts}`,
      ...first.findings.flatMap(({ message, scenario, event }) => [
        ...indented(message),
        `      ${paint("dim", inert(`in the scenario "${scenario}"${event === undefined ? "" : `, at event ${event}`}`))}`,
      ]),
      "",
    ];
  });
}

function indented(text: string): string[] {
  return text.split("\n").map((line) => `      ${inert(line)}`);
}

/** `Map.groupBy` is newer than Node 20. */
function groupBy<Item>(items: Item[], keyOf: (item: Item) => string): Map<string, [Item, ...Item[]]> {
  const groups = new Map<string, [Item, ...Item[]]>();
  for (const item of items) {
    if (!groups.get(keyOf(item))?.push(item)) groups.set(keyOf(item), [item]);
  }
  return groups;
}
