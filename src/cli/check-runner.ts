// Does one run of `viewlab check`, from options to reports. Watch mode does many runs with the same browser.
import { headlessBrowser } from "../driver/browsers/headless";
import { CheckBrowser } from "../driver/check-browser";
import { runCheck, type CheckRun } from "../driver/run-check";
import { WebServers } from "../driver/web-servers";
import { saveCases } from "../files/cases-folder";
import { pathFrom, writeAtomically } from "../files/files";
import { refuseInput } from "../files/input-files";
import { DEFAULT_RESULTS_FOLDER, ResultsFolder } from "../files/results-folder";
import type { SavedRun } from "../judge/saved-run";
import { updatedBaseline, withBaseline, type Scope } from "../report/baseline";
import { exitCode, type Strictness } from "../report/exit-code";
import { withLevels } from "../report/levels";
import { mergeReports } from "../report/merge";
import { problemsOf } from "../report/problems";
import { emptyReport, type Report, type Result } from "../report/report";
import { readBaseline, scopeOf, type BaselineFile, type BaselineOptions } from "../setup/baseline-file";
import type { Setup, SetupOptions, Task } from "../setup/setup";
import { messageOf } from "../values/error-message";
import { filesOf } from "./annotated-files";
import { deliver } from "./deliver";
import { warn } from "./output";
import { planReporters, type Reporter } from "./reporters";
import { StatusLine } from "./status-line";

export interface CheckOptions extends SetupOptions, BaselineOptions {
  strict?: boolean;
  reporter?: string[];
  output?: string;
  outputDir?: string;
  traces: boolean;
  saveRun?: boolean;
  saveCases?: boolean;
  watch?: boolean;
}

/** What watch mode adds to a run. */
export interface Watching {
  /** Aborts when a file changes, after which the run reports nothing. */
  outdated: AbortSignal;
  /** The last run's failures, which are judged first. */
  failed: Result[];
  onFirst(report: Report): void;
  /** Called with true before the web servers are started, and with false afterwards. */
  onStarting(isStarting: boolean): void;
}

export interface Outputs {
  results: ResultsFolder;
  reporters: Reporter[];
}

export function outputsOf(options: CheckOptions, { config, folder }: Setup): Outputs {
  const results = new ResultsFolder(
    options.outputDir ?? pathFrom(folder, config.outputDir ?? DEFAULT_RESULTS_FOLDER),
  );
  const reporters = planReporters({
    names: options.reporter ?? config.reporters ?? ["list"],
    chosen: options.reporter !== undefined,
    folder: options.reporter ? "." : folder,
    output: options.output,
    outputDir: results.path,
    terminal: process.stdout.isTTY,
  });
  return { results, reporters };
}

export class CheckRunner {
  readonly servers = new WebServers();
  readonly #browser: CheckBrowser;
  readonly #status = new StatusLine();

  constructor(
    private readonly options: CheckOptions,
    private readonly interrupted: AbortSignal,
  ) {
    this.#browser = new CheckBrowser(headlessBrowser(options.browser));
  }

  /** Runs the check and sets the exit code, unless a file changes before the run ends. */
  async run(setup: Setup, watching?: Watching): Promise<Report | undefined> {
    const { options } = this;
    const { config, folder, tasks } = setup;
    const strict = options.strict ?? config.strict ?? false;
    const { results, reporters } = outputsOf(options, setup);
    const known = await readBaseline(options, setup);
    for (const reporter of reporters) if ("file" in reporter) refuseInput(reporter.file);

    const saves: Promise<boolean>[] = [];
    function save(run: SavedRun, target?: string): void {
      if (options.saveRun) saves.push(succeeds(results.saveRun(run, target)));
      if (options.saveCases) saves.push(succeeds(saveCases(run, folder, target).then(warn)));
    }
    const saving = options.saveRun || options.saveCases ? save : undefined;
    let report = withLevels(await this.#runAll(tasks, saving, watching), config.rules);
    let complete = (await Promise.all(saves)).every(Boolean);
    if (watching?.outdated.aborted) return undefined;
    if (known) {
      const scope = scopeOf(options, setup, known);
      if (options.updateBaseline)
        complete = (await succeeds(update(known, report, scope, { strict }))) && complete;
      report = withBaseline(report, known.baseline, scope);
    }
    if (options.traces) await succeeds(results.saveTraces(report).then((saved) => (report = saved)));

    process.exitCode = exitCode(report, { strict });
    const style = { strict, fileOf: filesOf(setup), oneLine: options.watch };
    complete = (await deliver(report, reporters, results, style)) && complete;
    for (const { text } of problemsOf(report)) warn(text);
    if (!complete) process.exitCode ||= 2;
    return report;
  }

  /** Has the page and its workers ready for the next run. */
  prepare({ tasks: [task] }: Setup): void {
    if (!task) return;
    const { connected } = this.#browser.page(task.job);
    connected.then((runner) => runner.prepare(task.job.workers ?? 1)).catch(() => {});
  }

  async close(): Promise<void> {
    await Promise.all([this.#browser.close(), this.servers.stop()]);
  }

  /** Checks each target. If one cannot be checked, the others still are. */
  async #runAll(
    tasks: Task[],
    save?: (run: SavedRun, target?: string) => void,
    watching?: Watching,
  ): Promise<Report> {
    const signal = watching?.outdated ?? this.interrupted;
    const failedIn = ({ name }: Task): Result[] =>
      watching?.failed.filter(({ target }) => target === name) ?? [];
    const reports = new Map<Task, Report>();
    for (const task of tasks.toSorted((one, other) => failedIn(other).length - failedIn(one).length)) {
      const { name: target, job, webServers } = task;
      const first = failedIn(task).map(({ tool, rule, host }) => ({ tool, rule, host }));
      // The page loads while the web servers start.
      this.#browser.page(job);
      watching?.onStarting(true);
      const report = await this.servers
        .provide(webServers, signal)
        .finally(() => watching?.onStarting(false))
        .then(
          () =>
            this.#runOne(task, {
              job: { ...job, first },
              signal,
              save: save && ((run) => save(run, target)),
              showFirst: (report) => {
                this.#status.clear();
                watching?.onFirst(mergeReports([{ target, report }]));
              },
            }),
          (error) => ({ ...emptyReport(), aborted: messageOf(error) }),
        );
      reports.set(task, signal.aborted ? { aborted: messageOf(signal.reason), ...report } : report);
      if (signal.aborted) break;
    }
    return mergeReports(
      tasks.flatMap((task) => {
        const report = reports.get(task);
        return report ? [{ target: task.name, report }] : [];
      }),
    );
  }

  async #runOne(
    { mock, start, allows, secrets }: Task,
    run: Pick<CheckRun, "job" | "signal" | "save" | "showFirst">,
  ): Promise<Report> {
    const status = this.#status;
    const report = await runCheck({
      ...run,
      mock,
      upstream: start?.(),
      browser: this.#browser,
      secrets,
      showLog: (text) => (status.clear(), warn(text)),
      progress: ({ tool, host, scenario, judged, total }) =>
        status.show(`[${judged}/${total}] ${tool} under ${host}: ${scenario}`),
      consent: async (call) =>
        allows(call) || status.confirm(`"${call}" may have side effects. Call it?`, run.signal),
    });
    status.clear();
    if (report.aborted !== undefined && !run.signal.aborted) this.servers.showLogs();
    return report;
  }
}

async function update(
  known: BaselineFile,
  report: Report,
  scope: Scope,
  strictness: Strictness,
): Promise<void> {
  if (report.aborted !== undefined) throw new Error(`${known.path}: The run was aborted.`);
  const baseline = updatedBaseline(report, known.baseline, scope, strictness);
  await writeAtomically(known.path, `${JSON.stringify(baseline, null, 2)}\n`);
  known.baseline = baseline;
  warn(`Wrote ${known.path}. Known failures: ${baseline.failures.length}`);
}

/**
 * Turns a failed write into a warning, so that the check's result is not lost. Returns whether it succeeded.
 */
function succeeds(write: Promise<unknown>): Promise<boolean> {
  return write.then(
    () => true,
    (error) => (warn(`Could not write ${messageOf(error)}`), false),
  );
}
