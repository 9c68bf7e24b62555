import { inBrowser } from "../trace/browser";
import { failsRun, type Strictness } from "./exit-code";
import { foldedIn } from "./folding";
import { markup, type Markup } from "./markup";
import { describeFinding, reasonOf, sectionsOf } from "./outline";
import { problemsOf, unexplainedIn } from "./problems";
import type { Report, Result } from "./report";

interface TestCase {
  name: string;
  kind: "failure" | "error" | "skipped" | "passed";
  message?: string;
  details?: string;
}

/**
 * Writes a suite for each tool and host. The file holds a failure or an error exactly when the exit code is not
 * 0.
 */
export function formatJunit(report: Report, strictness: Strictness): string {
  const [unexplained, folded] = [new Set(unexplainedIn(report.results)), foldedIn(report.results)];
  const suites = sectionsOf(report).flatMap(({ title, hosts, rows }) =>
    hosts.map((host) => ({
      name: `${title} (${host})${inBrowser(rows[0]?.[0].browser)}`,
      cases: rows
        .flat()
        .filter((result) => result.host === host)
        .map((result) => caseOf(result, strictness, unexplained.has(result), folded.get(result))),
    })),
  );
  const problems = problemsOf(report).map(({ title, text }): TestCase => ({
    name: title,
    kind: "error",
    message: text,
    details: text,
  }));
  if (problems.length > 0) suites.push({ name: "viewlab", cases: problems });

  const elements = suites.map(
    ({ name, cases }) =>
      markup`  <testsuite name="${name}" ${counts(cases)}>\n${cases.map((each) => element(each, name))}  </testsuite>\n`,
  );
  const all = suites.flatMap(({ cases }) => cases);
  return markup`<?xml version="1.0" encoding="UTF-8"?>\n<testsuites name="viewlab" ${counts(all)}>\n${elements}</testsuites>\n`
    .source;
}

function caseOf(result: Result, strictness: Strictness, unexplained: boolean, cause?: Result): TestCase {
  const { rule: name, outcome, level, known, findings } = result;
  const details = findings.map(describeFinding).join("\n\n");
  const message = cause ? `It follows from the failure of ${cause.rule}.` : reasonOf(result);
  if (failsRun(result, strictness)) return { name, kind: "failure", message, details };
  if (unexplained) return { name, kind: "error", message, details };
  if (outcome === "pass") return { name, kind: "passed", details };
  // JUnit has no warnings, and a pass would hide one, so the remaining outcomes are reported as skipped.
  const label = known ? "in the baseline" : outcome === "fail" ? level : outcome;
  return {
    name,
    kind: "skipped",
    message: `${label}: ${message}`,
    details: outcome === "fail" ? details : "",
  };
}

function counts(cases: TestCase[]): Markup {
  const count = (wanted: TestCase["kind"]): number => cases.filter(({ kind }) => kind === wanted).length;
  return markup`tests="${cases.length}" failures="${count("failure")}" errors="${count("error")}" skipped="${count("skipped")}"`;
}

function element({ name, kind, message, details }: TestCase, suite: string): Markup {
  const content =
    kind === "failure" || kind === "error"
      ? markup`<${kind} message="${message}">${details}</${kind}>`
      : [
          kind === "skipped" && markup`<skipped message="${message}"/>`,
          details && markup`<system-out>${details}</system-out>`,
        ];
  return markup`    <testcase name="${name}" classname="${suite}">${content}</testcase>\n`;
}
