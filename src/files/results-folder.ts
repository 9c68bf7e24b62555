import { isAbsolute, join, relative, sep } from "node:path";
import type { SavedRun } from "../judge/saved-run";
import type { Report } from "../report/report";
import { traceFile, type TraceFile } from "../report/saved";
import { unlessDefault } from "../trace/browser";
import { writeAtomically } from "./files";
import { makeIgnoredFolder } from "./git-ignore";
import { refuseInput } from "./input-files";

export const DEFAULT_RESULTS_FOLDER = "viewlab-results";

/** The folder in which a run saves its files. It is created when first needed, and nothing in it is ever deleted. */
export class ResultsFolder {
  readonly #names = new Set<string>();
  #prepared: Promise<void> = Promise.resolve();

  constructor(readonly path: string) {}

  /** Traces and reports hold a server's data, so git is told to ignore a file in this folder. */
  async prepareFor(file: string): Promise<void> {
    const name = relative(this.path, file).replaceAll(sep, "/");
    if (name.startsWith("../") || isAbsolute(name)) return;
    const own = /\.(trace|run)\.json$/.test(name) ? [] : [`/${name.replace(/[\\*?[]/g, "\\$&")}`];
    const prepare = (): Promise<void> =>
      makeIgnoredFolder(this.path, ["/*.trace.json", "/*.run.json", ...own]);
    // Calls run one at a time, because each reads the .gitignore that the previous one wrote.
    await (this.#prepared = this.#prepared.then(prepare, prepare));
  }

  /** Saves the Traces that findings refer to, and returns a copy of the Report with the paths of those files. */
  async saveTraces(original: Report): Promise<Report> {
    const report = { ...original, results: structuredClone(original.results) };
    // Paths are keyed both by Trace index and by finding, so that hosts with an identical finding share one file.
    const paths = new Map<number | string, string>();
    for (const { target, tool, rule, browser, findings } of report.results) {
      for (const finding of findings) {
        const { trace, message, scenario, event } = finding;
        if (trace === undefined) continue;
        const found = JSON.stringify([target, tool, rule, message, scenario, event]);
        finding.traceFile = paths.get(trace) ?? paths.get(found);
        if (finding.traceFile) continue;
        finding.traceFile = await this.#save(
          [target, tool, scenario, unlessDefault(browser)],
          "trace",
          traceFile(report, trace),
        );
        paths.set(trace, finding.traceFile).set(found, finding.traceFile);
      }
    }
    return report;
  }

  saveRun(run: SavedRun, target = "check"): Promise<string> {
    return this.#save([target], "run", run);
  }

  async #save(
    nameParts: (string | undefined)[],
    kind: "trace" | "run",
    value: TraceFile | SavedRun,
  ): Promise<string> {
    const stem = nameParts.flatMap((part) => (part ? slug(part) : [])).join(".");
    let name = stem;
    for (let count = 2; this.#names.has(name); count++) name = `${stem}.${count}`;
    this.#names.add(name);
    // Forward slashes make a printed command that contains this path work in every shell.
    const path = join(this.path, `${name}.${kind}.json`).replaceAll(sep, "/");
    refuseInput(path);
    await this.prepareFor(path);
    await writeAtomically(path, JSON.stringify(value));
    return path;
  }
}

/** Turns any name, such as a tool's, into one that is safe on every file system. */
export function slug(name: string): string {
  return (
    name
      .toLowerCase()
      .replace(/[^a-z\d_]+/g, "-")
      .slice(0, 50)
      .replace(/^-|-$/g, "") || "_"
  );
}
