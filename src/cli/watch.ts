// `viewlab check --watch`: checks again whenever a file changes.
import { relative } from "node:path";
import { FileChanges } from "../files/file-changes";
import { describeChanges, openFailures } from "../report/changes";
import { CONCLUSIONS } from "../report/exit-code";
import { emptyReport } from "../report/report";
import { readSetup, type Setup } from "../setup/setup";
import { messageOf } from "../values/error-message";
import { excerpt } from "../values/excerpt";
import { outputsOf, type CheckOptions, type CheckRunner } from "./check-runner";
import { followChanges, watchedBy } from "./following";
import { hasReader, warn } from "./output";

export async function watch(
  runner: CheckRunner,
  options: CheckOptions,
  firstSetup: Setup,
  interrupted: AbortSignal,
): Promise<void> {
  const { results, reporters } = outputsOf(options, firstSetup);
  const written = reporters.flatMap((reporter) => ("file" in reporter ? reporter.file : []));
  const changes = new FileChanges([results.path, ...written], (error) =>
    warn(`Some files cannot be watched: ${messageOf(error)}`),
  );
  /** The last run that was played to its end. */
  let last = emptyReport();

  async function run(changed: string[], outdated: AbortSignal): Promise<void> {
    const setup = changed.length > 0 ? await readSetup(options) : firstSetup;
    changes.add(watchedBy(setup));
    if (changed.length > 0) await followChanges(changed, setup, runner.servers, outdated);
    const running = runner.run(setup, {
      outdated,
      failed: openFailures(last),
      onFirst: (first) => describeChanges(last, first, { all: true }).forEach((line) => warn(line)),
      onStarting: (isStarting) => (changes.activity = isStarting ? "starting" : "running"),
    });
    const report = await running.finally(() => interrupted.aborted || runner.prepare(setup));
    // The baseline has been read by now.
    changes.add(watchedBy(setup));
    if (report?.aborted !== undefined || !report) return;
    const lines = last.results.length > 0 ? describeChanges(last, report) : [];
    if (lines.length > 0) warn(["Since the last run:", ...lines].join("\n  "));
    last = report;
  }

  try {
    for (let changed: string[] = []; !interrupted.aborted && hasReader();) {
      const outdated = new AbortController();
      const next = changes.next(interrupted).finally(() => outdated.abort(new Error("A file has changed.")));
      await run(changed, outdated.signal).catch((error) => {
        process.exitCode = 2;
        warn(messageOf(error));
      });
      changes.activity = "idle";
      if (!outdated.signal.aborted)
        warn(`${CONCLUSIONS[Number(process.exitCode)]}. Watching for changes; Ctrl+C ends it.`);
      changed = await next;
      const names = changed.map((path) => relative(".", path)).join(", ");
      if (changed.length > 0) warn(`\nChanged: ${excerpt(names, 200)}`);
    }
  } finally {
    // If watching ended before any verdict, the app has not been seen to work, so the exit code must not be
    // 0.
    process.exitCode ??= 2;
    await changes.close();
  }
}
