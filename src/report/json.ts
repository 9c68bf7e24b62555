import type { Report } from "./report";
import { escapeForTerminal } from "./terminal";

/** What `inert` writes for a character is also JSON's escape for it, so this parses to the very same Report. */
export function formatJson(report: Report, { oneLine = false } = {}): string {
  return `${escapeForTerminal(JSON.stringify(report, null, oneLine ? 0 : 2))}\n`;
}

/** Traces are most of a Report's size. Findings keep the names of the files that hold them. */
export function withoutTraces(report: Report): Report {
  const results = report.results.map((result) => ({
    ...result,
    findings: result.findings.map((finding) => ({ ...finding, trace: undefined, against: undefined })),
  }));
  const coverage = report.coverage?.map((each) => ({
    ...each,
    screens: each.screens.map(({ steps }) => ({ steps })),
  }));
  return { ...report, results, coverage, traces: undefined };
}
