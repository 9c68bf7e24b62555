import { Console } from "node:console";
import { Command } from "commander";
import { HeadlessBrowser } from "../driver/headless";
import { runCheck } from "../driver/run-check";
import { WebServers } from "../driver/web-servers";
import { CASES_FOLDER, saveCases } from "../files/cases-folder";
import { pathFrom, writeWhole } from "../files/files";
import { refuseInput } from "../files/input-files";
import { DEFAULT_RESULTS_FOLDER, ResultsFolder } from "../files/results-folder";
import type { SavedRun } from "../judge/saved-run";
import { updatedBaseline, withBaseline, type Scope } from "../report/baseline";
import { exitCode, type Strictness } from "../report/exit-code";
import { withLevels } from "../report/levels";
import { mergeReports } from "../report/merge";
import { problemsOf } from "../report/problems";
import { emptyReport, type Report } from "../report/report";
import { readBaseline, scopeOf, type BaselineFile, type BaselineOptions } from "../setup/baseline-file";
import { readSetup, type SetupOptions, type Task } from "../setup/setup";
import { TARGET_HELP } from "../setup/sources";
import { messageOf } from "../values/error-message";
import { filesOf } from "./annotated-files";
import { deliver } from "./deliver";
import { commaSeparated, repeatable, typedTarget, withJobOptions } from "./job-options";
import { interruption, warn } from "./output";
import { FORMATS, planReporters } from "./reporters";
import { StatusLine } from "./status-line";

interface Options extends SetupOptions, BaselineOptions {
  strict?: boolean;
  reporter?: string[];
  output?: string;
  outputDir?: string;
  traces: boolean;
  saveRun?: boolean;
  saveCases?: boolean;
}

export const checkCommand = withJobOptions(new Command("check"))
  .description("run the conformance suite, headless")
  .argument("[target...]", `${TARGET_HELP} (default: the config's targets, which can also be named)`)
  .option("--rule <id|family>", "only these rules (repeatable, or comma-separated)", commaSeparated)
  .option("--host <id|all|file.json>", "check under these host profiles (default: spec)", commaSeparated)
  .option("--all-tools", "mount every tool (default: one for each View, and those with cases)")
  .option("--allow-calls", "call tools that are not marked read-only")
  .option("--allow-call <name>", "call this tool though it is not marked read-only (repeatable)", repeatable)
  .option("--strict", "also exit with 1 on a warning or an unknown outcome")
  .option("--reporter <name[=file]>", `${FORMATS.join(" | ")} (repeatable; default: list)`, repeatable)
  .option("--output <file>", "write the report to a file")
  .option("--output-dir <folder>", `where Traces and further reports go (default: ${DEFAULT_RESULTS_FOLDER})`)
  .option("--no-traces", "do not save the Traces of failures")
  .option("--save-run", "save all Traces of each target, to judge them again in Node")
  .option("--save-cases", `save the real calls in ${CASES_FOLDER}, so that later runs need no backend`)
  .option("--baseline <file>", "known failures (default: viewlab.baseline.json, if there is one)")
  .option("--no-baseline", "count known failures too")
  .option("--update-baseline", "write this run's failures to the baseline")
  .action((words: string[], options: Options) => check({ ...options, ...typedTarget(words) }));

async function check(options: Options): Promise<void> {
  // A config or a request handler may log, and standard output is for the report.
  globalThis.console = new Console(process.stderr);
  const setup = await readSetup(options);
  const { config, folder, tasks } = setup;
  const strict = options.strict ?? config.strict ?? false;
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
  const known = await readBaseline(options, setup);
  for (const reporter of reporters) if ("file" in reporter) refuseInput(reporter.file);

  const saves: Promise<boolean>[] = [];
  function save(run: SavedRun, target?: string): void {
    if (options.saveRun) saves.push(succeeds(results.saveRun(run, target)));
    if (options.saveCases) saves.push(succeeds(saveCases(run, folder, target).then(warn)));
  }
  let report = withLevels(
    await runAll(tasks, options.saveRun || options.saveCases ? save : undefined),
    config.rules,
  );
  let complete = (await Promise.all(saves)).every(Boolean);
  if (known) {
    const scope = scopeOf(options, setup);
    if (options.updateBaseline)
      complete = (await succeeds(update(known, report, scope, { strict }))) && complete;
    report = withBaseline(report, known.baseline, scope);
  }
  if (options.traces) await succeeds(results.saveTraces(report).then((saved) => (report = saved)));

  process.exitCode = exitCode(report, { strict });
  const fileOf = filesOf(setup);
  complete = (await deliver(report, reporters, results, { strict, fileOf })) && complete;
  for (const { text } of problemsOf(report)) warn(text);
  if (!complete) process.exitCode ||= 2;
}

/** One target that cannot be checked does not keep the others from it. */
async function runAll(tasks: Task[], save?: (run: SavedRun, target?: string) => void): Promise<Report> {
  const signal = interruption();
  const status = new StatusLine();
  const browser = new HeadlessBrowser();
  const parts: { target?: string; report: Report }[] = [];
  const servers = new WebServers();
  async function run({ name, job, mock, start, allows, secrets, webServers }: Task): Promise<Report> {
    try {
      await servers.provide(webServers, signal);
    } catch (error) {
      return { ...emptyReport(), aborted: messageOf(error) };
    }
    const upstream = start?.();
    const report = await runCheck({
      job,
      mock,
      signal,
      upstream,
      browser,
      secrets,
      showLog: (text) => (status.clear(), warn(text)),
      save: save && ((run) => save(run, name)),
      progress: ({ tool, host, scenario, judged, total }) =>
        status.show(`[${judged}/${total}] ${tool} under ${host}: ${scenario}`),
      consent: async (call) =>
        allows(call) || status.confirm(`"${call}" may have side effects. Call it?`, signal),
    });
    status.clear();
    if (report.aborted !== undefined && !signal.aborted) servers.showLogs();
    return report;
  }
  for (const task of tasks) {
    const report = await run(task);
    parts.push({
      target: task.name,
      report: signal.aborted ? { aborted: messageOf(signal.reason), ...report } : report,
    });
    if (signal.aborted) break;
  }
  await Promise.all([browser.close(), servers.stop()]);
  return mergeReports(parts);
}

async function update(
  known: BaselineFile,
  report: Report,
  scope: Scope,
  strictness: Strictness,
): Promise<void> {
  if (report.aborted !== undefined) throw new Error(`${known.path}: The run was aborted.`);
  const baseline = updatedBaseline(report, known.baseline, scope, strictness);
  await writeWhole(known.path, `${JSON.stringify(baseline, null, 2)}\n`);
  known.baseline = baseline;
  warn(`Wrote ${known.path}. Known failures: ${baseline.failures.length}`);
}

/** A file that cannot be written must not cost the result. */
function succeeds(write: Promise<unknown>): Promise<boolean> {
  return write.then(
    () => true,
    (error) => (warn(`Could not write ${messageOf(error)}`), false),
  );
}
