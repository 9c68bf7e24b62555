import { appendFile } from "node:fs/promises";
import { styleText } from "node:util";
import { about, writeAtomically } from "../files/files";
import type { ResultsFolder } from "../files/results-folder";
import { formatAnnotations, formatSummary, type AnnotationOptions } from "../report/github";
import { formatHtml } from "../report/html";
import { formatJson, withoutTraces } from "../report/json";
import { formatJunit } from "../report/junit";
import { formatList } from "../report/list";
import type { Report } from "../report/report";
import { messageOf } from "../values/error-message";
import { print, warn } from "./output";
import type { Format, Reporter } from "./reporters";

interface Style extends AnnotationOptions {
  /** Print a JSON Report on a single line, since more Reports will follow it on standard output. */
  oneLine?: boolean;
}

const FORMATTERS: Record<Format, (report: Report, options: AnnotationOptions) => string> = {
  list: (report) => formatList(report),
  json: (report) => formatJson(report),
  junit: formatJunit,
  html: formatHtml,
  github: formatAnnotations,
};

/** Writes every report that can be written, and says whether that was all of them. */
export async function deliver(
  report: Report,
  reporters: Reporter[],
  folder: ResultsFolder,
  options: Style,
): Promise<boolean> {
  const writes: Promise<void>[] = [];
  const written: string[] = [];
  const summaryFile = process.env.GITHUB_STEP_SUMMARY;
  if (summaryFile && reporters.some(({ format }) => format === "github"))
    writes.push(about(summaryFile, () => appendFile(summaryFile, formatSummary(report, options))));
  for (const reporter of reporters) {
    if (!("file" in reporter)) continue;
    const write = async (): Promise<void> => {
      await folder.prepareFor(reporter.file);
      await writeAtomically(reporter.file, FORMATTERS[reporter.format](report, options));
      written.push(reporter.file);
    };
    writes.push(write());
  }
  // Files come first, since a reader of standard output may be slow.
  const faults = (await Promise.allSettled(writes)).filter((write) => write.status === "rejected");

  for (const reporter of reporters) {
    if ("file" in reporter) continue;
    const text = textFor(process[reporter.stream], reporter.format, report, options);
    if (reporter.stream === "stdout") await print(text);
    else process.stderr.write(text);
  }
  if (written.length > 0) warn(`Wrote ${written.sort().join(", ")}`);
  for (const { reason } of faults) warn(`Could not write ${messageOf(reason)}`);
  return faults.length === 0;
}

function textFor(stream: NodeJS.WriteStream, format: Format, report: Report, options: Style): string {
  if (format === "list" && stream.isTTY && stream.hasColors())
    return formatList(report, (colour, text) => styleText(colour, text, { stream }));
  return format === "json" ? formatJson(withoutTraces(report), options) : FORMATTERS[format](report, options);
}
