import { Command, InvalidArgumentError, Option } from "commander";
import type { Shot } from "../check/screenshot";
import { Chromium } from "../driver/browsers/chromium";
import { CheckBrowser } from "../driver/check-browser";
import { runCheck } from "../driver/run-check";
import { WebServers } from "../driver/web-servers";
import { writeAtomically } from "../files/files";
import { problemsOf } from "../report/problems";
import { readSetup, type SetupOptions } from "../setup/setup";
import { TARGET_HELP } from "../setup/sources";
import { commaSeparated, repeatable, typedTarget, withJobOptions } from "./job-options";
import { wholeNumber } from "./numbers";
import { interruption, warn } from "./output";

const MAX_WIDTH = 4000;
const STATES: Shot["state"][] = ["streaming", "running", "done", "cancelled", "failed"];

export const screenshotCommand = withJobOptions(new Command("screenshot"))
  .description("save a picture of the View")
  .argument("[target...]", TARGET_HELP)
  .requiredOption("--output <file.png>", "where the picture goes", parseOutput)
  .option("--host <id|file.json>", "show it under this host profile (default: spec)", commaSeparated)
  .addOption(new Option("--theme <theme>", "the host's theme").choices(["light", "dark"]).default("light"))
  .option("--width <pixels>", "the frame's width (default: the host's)", wholeNumber(1, MAX_WIDTH))
  .addOption(new Option("--state <state>", "the moment of the call").choices(STATES).default("done"))
  .option("--allow-calls", "call tools that are not marked read-only")
  .option("--allow-call <name>", "call this tool though it is not marked read-only (repeatable)", repeatable)
  .action(screenshot);

async function screenshot(words: string[], options: SetupOptions & Shot & { output: string }): Promise<void> {
  const { state, theme, width, output, host = ["spec"] } = options;
  const { tasks } = await readSetup({ ...options, ...typedTarget(words), host });
  const [task, ...others] = tasks;
  if (!task || others.length > 0)
    throw new Error(`Name one target, from: ${tasks.map(({ name }) => name).join(", ")}.`);

  const signal = interruption();
  const servers = new WebServers();
  await servers.provide(task.webServers, signal);
  const chromium = new Chromium();
  const browser = new CheckBrowser(chromium);
  const report = await runCheck({
    job: { ...task.job, shot: { state, theme, width } },
    browser,
    mock: task.mock,
    upstream: task.start?.(),
    secrets: task.secrets,
    showLog: warn,
    signal,
    consent: async (call) => task.allows(call),
    progress() {},
    async capture(remarks) {
      await writeAtomically(output, await chromium.picture("main iframe"));
      for (const line of [...remarks, `Wrote ${output}`]) warn(line);
    },
  });
  if (report.aborted !== undefined && !signal.aborted) servers.showLogs();
  await Promise.all([browser.close(), servers.stop()]);
  for (const { text } of problemsOf(report)) warn(text);
  if (problemsOf(report).length > 0) process.exitCode = 2;
}

/** A name with another extension may be that of an input file, which must not be overwritten. */
function parseOutput(path: string): string {
  if (!/\.png$/i.test(path)) throw new InvalidArgumentError("Give a name that ends in .png.");
  return path;
}
