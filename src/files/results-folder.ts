import { mkdir } from "node:fs/promises";
import { join, resolve, sep } from "node:path";
import type { SavedRun } from "../judge/saved-run";
import type { Report } from "../report/report";
import { traceFile, type TraceFile } from "../report/saved";
import { about, writeWhole } from "./files";

export const DEFAULT_RESULTS_FOLDER = "viewlab-results";

/** Where a run leaves its files. It is made when first needed, and nothing in it is ever deleted. */
export class ResultsFolder {
  readonly #names = new Set<string>();
  #made?: Promise<void>;

  constructor(readonly path: string) {}

  async prepareFor(file: string): Promise<void> {
    if (resolve(file).startsWith(resolve(this.path) + sep)) await (this.#made ??= this.#make());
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
    await this.prepareFor(path);
    await writeWhole(path, JSON.stringify(value));
    return path;
  }

  /** Traces hold a server's data, so a folder of our own making keeps itself out of git. */
  async #make(): Promise<void> {
    const made = await about(this.path, () => mkdir(this.path, { recursive: true }));
    if (made) await writeWhole(join(this.path, ".gitignore"), "*\n");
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
