import { Console } from "node:console";
import { availableParallelism } from "node:os";
import { Command, Option } from "commander";
import { CASES_FOLDER } from "../files/cases-folder";
import { DEFAULT_RESULTS_FOLDER } from "../files/results-folder";
import { readSetup } from "../setup/setup";
import { TARGET_HELP } from "../setup/sources";
import { BROWSER_NAMES } from "../trace/browser";
import { CheckRunner, type CheckOptions } from "./check-runner";
import { commaSeparated, repeatable, typedTarget, withJobOptions } from "./job-options";
import { wholeNumber } from "./numbers";
import { interruption } from "./output";
import { FORMATS } from "./reporters";

/**
 * The count is limited because one thread acts as the host for all workers, and each worker may take 2 GB.
 */
const MAX_WORKERS = { byDefault: 4, onRequest: 16 };

export const checkCommand = withJobOptions(new Command("check"))
  .description("run the conformance suite, headless")
  .argument("[target...]", `${TARGET_HELP} (default: the config's targets, which can also be named)`)
  .option("--rule <id|family>", "only these rules (repeatable, or comma-separated)", commaSeparated)
  .option("--host <id|all|file.json>", "check under these host profiles (default: spec)", commaSeparated)
  .addOption(
    new Option("--browser <name>", "the browser that runs the Views")
      .choices(BROWSER_NAMES)
      .default("chromium"),
  )
  .option(
    "--workers <count>",
    `how many mounts run at once, in Chromium (default: one for each core, up to ${MAX_WORKERS.byDefault})`,
    wholeNumber(1, MAX_WORKERS.onRequest),
  )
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
  .addOption(
    new Option("--watch", "check again whenever a file changes").conflicts(["updateBaseline", "saveCases"]),
  )
  .action((words: string[], options: CheckOptions) =>
    check({ ...options, ...typedTarget(words), workers: workersFor(options) }),
  );

/** Only Chromium lets several windows have the focus at once. */
function workersFor({ browser, workers }: CheckOptions): number {
  if (browser !== "chromium") return 1;
  return workers ?? Math.min(availableParallelism(), MAX_WORKERS.byDefault);
}

async function check(options: CheckOptions): Promise<void> {
  // A config or a request handler may log, and standard output is for the report.
  globalThis.console = new Console(process.stderr);
  const setup = await readSetup(options);
  const interrupted = interruption();
  const runner = new CheckRunner(options, interrupted);
  try {
    if (options.watch) await (await import("./watch")).watch(runner, options, setup, interrupted);
    else await runner.run(setup);
  } finally {
    await runner.close();
  }
}
