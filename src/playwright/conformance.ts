import type { TestInfo } from "@playwright/test";
import { Chromium } from "../driver/browsers/chromium";
import { CheckBrowser } from "../driver/check-browser";
import { runCheck } from "../driver/run-check";
import { withBaseline } from "../report/baseline";
import { withLevels } from "../report/levels";
import { formatList } from "../report/list";
import { mergeReports } from "../report/merge";
import { problemsOf } from "../report/problems";
import { emptyReport, type Report } from "../report/report";
import { escapeForTerminal } from "../report/terminal";
import { readBaseline, scopeOf } from "../setup/baseline-file";
import { messageOf } from "../values/error-message";
import { attachTraces } from "./attach";
import type { ConformOptions } from "./options";
import { setUp } from "./setup";
import { SharedWebServers } from "./shared-web-servers";

export interface Checked {
  report: Report;
  strict: boolean;
}

/**
 * Runs the check as the command does, in a separate browser, because Playwright's debugger would slow down each of
 * the check's many frames. The check has its own watchdog, so its time does not count against the test's timeout.
 */
export async function checkConformance(options: ConformOptions, testInfo: TestInfo): Promise<Checked> {
  const setup = await setUp(options, testInfo);
  const { config, tasks, given } = setup;
  const known = await readBaseline({}, setup);
  const [{ timeout }, startedAt] = [testInfo, performance.now()];
  testInfo.setTimeout(0);
  const browser = new CheckBrowser(new Chromium());
  const servers = new SharedWebServers();
  const parts = [];
  for (const { name, job, mock, start, allows, secrets, webServers } of tasks) {
    try {
      await servers.provide(webServers, testInfo);
    } catch (error) {
      parts.push({ target: name, report: { ...emptyReport(), aborted: messageOf(error) } });
      continue;
    }
    const { signal } = new AbortController();
    const report = await runCheck({
      job,
      browser,
      mock,
      signal,
      secrets,
      showLog: (text) => process.stderr.write(`${escapeForTerminal(text)}\n`),
      upstream: start?.(),
      progress() {},
      consent: async (call) => allows(call),
    });
    parts.push({ target: name, report });
  }
  await Promise.all([browser.close(), servers.release()]);
  testInfo.setTimeout(timeout && timeout + performance.now() - startedAt);

  let report = withLevels(mergeReports(parts), config.rules);
  if (known) report = withBaseline(report, known.baseline, scopeOf(given, setup, known));
  if (options.allowCalls === false) report.unconsented = [];
  return { report, strict: options.strict ?? config.strict ?? false };
}

/** Attaches the Traces of the failures, and returns a description of every result that is not a pass. */
export async function explain(report: Report, testInfo: TestInfo): Promise<string> {
  const saved = await attachTraces(report, testInfo);
  const problems = problemsOf(report).map(({ text }) => escapeForTerminal(text));
  return [...problems, formatList(saved)].join("\n\n").trimEnd();
}
