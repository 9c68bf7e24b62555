import { isAbsolute, join, relative, sep } from "node:path";
import type { SavedRun } from "../judge/saved-run";
import type { Report } from "../report/report";
import { traceFile, type TraceFile } from "../report/saved";
import { writeWhole } from "./files";
import { makeIgnoredFolder } from "./git-ignore";
import { refuseInput } from "./input-files";

export const DEFAULT_RESULTS_FOLDER = "viewlab-results";

/** Where a run leaves its files. It is made when first needed, and nothing in it is ever deleted. */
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
    // One at a time, since each reads what the one before has written.
    await (this.#prepared = this.#prepared.then(prepare, prepare));
  }

  /** Saves the Traces that findings point at, and gives the Report with the files' names. */
  async saveTraces(original: Report): Promise<Report> {
    const report = { ...original, results: structuredClone(original.results) };
    // By index, and by what was found: hosts that find the very same share a file.
    const paths = new Map<number | string, string>();
    for (const { target, tool, rule, findings } of report.results) {
      for (const finding of findings) {
        const { trace, message, scenario, event } = finding;
        if (trace === undefined) continue;
        const found = JSON.stringify([target, tool, rule, message, scenario, event]);
        finding.traceFile = paths.get(trace) ?? paths.get(found);
        if (finding.traceFile) continue;
        finding.traceFile = await this.#save([target, tool, scenario], "trace", traceFile(report, trace));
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
    // With forward slashes, the command that names it works in every shell.
    const path = join(this.path, `${name}.${kind}.json`).replaceAll(sep, "/");
    refuseInput(path);
    await this.prepareFor(path);
    await writeWhole(path, JSON.stringify(value));
    return path;
  }
}

/** Safe on every file system, whatever a server called its tool. */
export function slug(name: string): string {
  return (
    name
      .toLowerCase()
      .replace(/[^a-z\d_]+/g, "-")
      .slice(0, 50)
      .replace(/^-|-$/g, "") || "_"
  );
}
