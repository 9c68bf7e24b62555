// For GitHub Actions: workflow commands that become annotations, and a job summary.
import { byteLength } from "../recording/limits";
import type { Place } from "../trace/place";
import { placeAt } from "../trace/queries";
import { CONCLUSIONS, exitCode, failsRun, type Strictness } from "./exit-code";
import { statusOf, type Status } from "./folding";
import { markup, type Markup } from "./markup";
import {
  describeConsequences,
  describeFailure,
  describeFinding,
  describeRules,
  sectionsOf,
  type Section,
} from "./outline";
import { problemsOf } from "./problems";
import type { Report, Result } from "./report";
import { summarize } from "./summary";
import { escapeForTerminal } from "./terminal";

/** GitHub drops a summary of more than 1 MiB. */
const MAX_SUMMARY_BYTES = 900_000;
const ICONS: Record<Status, string> = {
  pass: "✅",
  error: "❌",
  warning: "⚠️",
  note: "ℹ️",
  known: "☑️",
  unknown: "❔",
  inapplicable: "➖",
};

export interface AnnotationOptions extends Strictness {
  /**
   * The repository path of the file that holds `place`. Without a place, the path of the target if it is a bare
   * View.
   */
  fileOf?(target: string | undefined, place?: Place): string | undefined;
}

export function formatAnnotations(report: Report, { strict, fileOf }: AnnotationOptions): string {
  const lines = problemsOf(report).map(({ title, text }) => command("error", { title }, text));
  for (const section of sectionsOf(report)) {
    for (const failure of section.failures.filter(({ known }) => !known)) {
      // The annotation is an error if this failure, or any consequence that is folded under it, fails the run.
      const kind = [failure, ...failure.consequences].some((each) => failsRun(each, { strict }))
        ? "error"
        : failure.level === "warning"
          ? "warning"
          : "notice";
      const title = `${failure.rule} (${section.title}): ${describeFailure(failure, section)}`;
      for (const finding of failure.findings.filter(({ known }) => !known)) {
        const text = [describeFinding(finding), describeConsequences(failure)].filter(Boolean).join("\n");
        const place = placeAt(report.traces?.[finding.trace ?? -1], finding.event);
        const file = place && fileOf?.(failure.target, place);
        const where = file ? { file, line: String(place.line) } : { file: fileOf?.(failure.target) };
        lines.push(command(kind, { title, ...where }, text));
      }
    }
    for (const { reason, rules } of section.unknowns) {
      const fails = section.rows
        .flat()
        .some(
          (result) =>
            result.outcome === "unknown" && rules.includes(result.rule) && failsRun(result, { strict }),
        );
      lines.push(
        command(
          fails ? "error" : "notice",
          { title: `${describeRules(rules)} (${section.title}): unknown` },
          reason,
        ),
      );
    }
  }
  return lines.join("");
}

function command(kind: string, properties: Record<string, string | undefined>, message: string): string {
  const escaped = (text: string, special: RegExp): string =>
    escapeForTerminal(text).replace(special, encodeURIComponent);
  const pairs = Object.entries(properties).flatMap(([key, value]) =>
    value ? `${key}=${escaped(value, /[%\n:,]/g)}` : [],
  );
  return `::${kind} ${pairs.join(",")}::${escaped(message, /[%\n]/g)}\n`;
}

/**
 * Each block is one line of HTML, inside which Markdown has no meaning. Untrusted text is marked up as code, so
 * that GitHub makes no links of it.
 */
export function formatSummary(report: Report, strictness: Strictness): string {
  const blocks = [
    markup`<h2>Viewlab: ${CONCLUSIONS[exitCode(report, strictness)]}</h2><p>${summarize(report.results) || "no results"}</p>`,
    ...problemsOf(report).map(
      ({ title, text }) => markup`<h3>${ICONS.error} ${title}</h3><pre>${text}</pre>`,
    ),
    ...sectionsOf(report).flatMap(sectionBlocks),
  ].map(({ source }) => `${source}\n\n`);
  let bytes = 0;
  const fitting = blocks.filter((block) => (bytes += byteLength(block)) <= MAX_SUMMARY_BYTES);
  return fitting.join("") + (fitting.length < blocks.length ? "The rest is too long for a summary.\n\n" : "");
}

function sectionBlocks(section: Section): Markup[] {
  const { title, hosts, rows, failures, unknowns } = section;
  const cell = (result: Result): Markup =>
    markup`<td title="${statusOf(result)}">${ICONS[statusOf(result)]}</td>`;
  const body = rows.map((row) => markup`<tr><td>${row[0].rule}</td>${row.map(cell)}</tr>`);
  return [
    markup`<h3><code>${title}</code></h3>`,
    ...failures.map(
      (failure) =>
        markup`<h4>${ICONS[statusOf(failure)]} ${failure.rule}: ${describeFailure(failure, section)}</h4><pre>${[...failure.findings.map(describeFinding), describeConsequences(failure)].filter(Boolean).join("\n\n")}</pre>`,
    ),
    ...unknowns.map(
      ({ reason, rules }) =>
        markup`<h4>${ICONS.unknown} ${describeRules(rules)}: unknown</h4><pre>${reason}</pre>`,
    ),
    markup`<details><summary>Every rule</summary><table><tr><th>Rule</th>${hosts.map((host) => markup`<th>${host}</th>`)}</tr>${body}</table></details>`,
  ];
}
