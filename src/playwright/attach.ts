import { relative, resolve, sep } from "node:path";
import type { TestInfo } from "@playwright/test";
import { writeAtomically } from "../files/files";
import { ResultsFolder } from "../files/results-folder";
import type { Report } from "../report/report";
import type { TraceFile } from "../report/saved";

const NAME = "viewlab-trace";

/** Saves a Trace with the test's results, and returns its path for `viewlab open`. */
export async function attachTrace(trace: TraceFile, testInfo: TestInfo): Promise<string> {
  const path = `${unusedPath("view", testInfo)}.trace.json`;
  await writeAtomically(path, JSON.stringify(trace));
  attach(path, testInfo);
  return path;
}

/** Saves the Traces of a check's failures, and returns the Report with their paths. */
export async function attachTraces(report: Report, testInfo: TestInfo): Promise<Report> {
  const saved = await new ResultsFolder(unusedPath("check", testInfo)).saveTraces(report);
  const findings = saved.results.flatMap((result) => result.findings);
  for (const path of new Set(findings.flatMap(({ traceFile }) => traceFile ?? []))) attach(path, testInfo);
  return saved;
}

function unusedPath(stem: string, testInfo: TestInfo): string {
  const number = testInfo.attachments.filter(({ name }) => name === NAME).length + 1;
  return relative(".", testInfo.outputPath(`${stem}-${number}`)).replaceAll(sep, "/");
}

/** Playwright's own `attach` would make a second copy, named by a hash. */
function attach(path: string, { attachments }: TestInfo): void {
  attachments.push({ name: NAME, path: resolve(path), contentType: "application/json" });
}
