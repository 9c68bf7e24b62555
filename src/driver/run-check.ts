import { setTimeout as delay } from "node:timers/promises";
import { inspectAsset } from "../host/assets";
import type { SavedRun } from "../judge/saved-run";
import { shareableRun } from "../judge/shareable-run";
import { emptyReport, type Report } from "../report/report";
import type { Command, Job } from "../targets/job";
import { messageOf } from "../values/error-message";
import type { Secrets } from "../values/secrets";
import type { HeadlessBrowser } from "./browsers/browser";
import { guardMemory, TOO_MUCH_MEMORY } from "./memory-guard";
import { serveJob, type Page } from "./serve-job";
import type { Upstream } from "./upstream";

/** The page detects a View that hangs. This watchdog detects a page that hangs. */
const WATCHDOG = { everyMs: 5000, limitMs: 60_000 };
/** How long an aborted page gets to report what it has judged. */
const FINAL_REPORT_MS = 500;

export interface CheckRun
  extends Pick<Command, "consent" | "progress">, Partial<Pick<Command, "save" | "capture" | "showFirst">> {
  job: Job;
  /** The caller closes the browser after its last check. */
  browser: HeadlessBrowser;
  upstream?: Upstream;
  mock?: Command["mock"];
  signal: AbortSignal;
  secrets: Secrets;
  /**
   * Called with the server's log, to show in a terminal, if the run is aborted or the output breaks the
   * protocol.
   */
  showLog(text: string): void;
}

/**
 * Runs a check in a headless browser. Whatever happens, it returns a Report and leaves no page or server
 * behind. The page judges the real data, and secrets are hidden in everything that this function passes on.
 */
export async function runCheck({
  job,
  browser,
  upstream,
  mock,
  signal,
  secrets,
  showLog,
  consent,
  progress,
  save,
  capture,
  showFirst,
}: CheckRun): Promise<Report> {
  let finish!: (report: Report) => void;
  const finished = new Promise<Report>((resolve) => (finish = resolve));
  let page: Page | undefined;
  let cause: string | undefined;
  let soFar = emptyReport();
  let run: SavedRun | undefined;

  function abort(reason: string): void {
    cause ??= reason;
    page?.abort(reason).catch(() => {});
    setTimeout(() => finish(soFar), page ? FINAL_REPORT_MS : 0).unref();
  }

  async function watch(connected: Page): Promise<void> {
    page = connected;
    while (
      await Promise.race([connected.ping().then(() => true), delay(WATCHDOG.limitMs, false, { ref: false })])
    ) {
      await delay(WATCHDOG.everyMs, undefined, { ref: false });
    }
    abort("The browser stopped responding.");
  }

  if (signal.aborted) abort(messageOf(signal.reason));
  signal.addEventListener("abort", () => abort(messageOf(signal.reason)));
  if (upstream) upstream.onLost = abort;
  // A handler that fails aborts the run, since verdicts on a View that never got its data would mislead.
  const guarded: Command["mock"] | undefined =
    mock && ((request) => mock(request).catch((error) => (abort(messageOf(error)), "refuse")));
  const site = await serveJob(
    {
      job: () => ({ ...job, savesRun: !!save }),
      inspectAsset,
      focusWindow: async (url) => (await opening).focusWindow?.(url),
      interim: (report) => (soFar = report),
      finish,
      mock: guarded,
      consent,
      progress: (now) => progress(secrets.hideIn(now)),
      showFirst: (report) => showFirst?.(secrets.hideIn(report)),
      save: (whole) => (run = whole),
      capture: capture && ((remarks) => capture(secrets.hideIn(remarks))),
    },
    upstream,
    {
      onConnect: (connected) => void watch(connected),
      onDisconnect: () => abort("The browser closed, or its page crashed."),
    },
  );
  setTimeout(() => page || abort("The browser did not open Viewlab's page."), WATCHDOG.limitMs).unref();
  const over = new AbortController();
  const opening = browser.open(site.urlOf("runner.html"), job);
  opening
    .then(({ failedStart }) => failedStart)
    .then(
      (reason) => reason && !page && abort(reason),
      (error) => abort(messageOf(error)),
    );
  opening
    .then((opened) =>
      guardMemory(opened, () => void page?.haltView?.(`The View ${TOO_MUCH_MEMORY}.`), over.signal),
    )
    .then(
      () => abort(`The browser ${TOO_MUCH_MEMORY}.`),
      // This rejects if the browser has gone, which is already handled above.
      () => {},
    );

  const report = await finished;
  over.abort();
  const aborted = cause ?? report.aborted;
  const failed = aborted !== undefined && !signal.aborted;
  const details = failed ? upstream?.diagnostics?.() : "";
  const log = failed ? upstream?.log?.() : upstream?.misconduct?.();
  if (log) showLog(secrets.hide(log));
  site.close();
  // After a failure the whole browser is closed, since it may have been the cause.
  const closing = failed ? browser.close() : opening.then((opened) => opened.close());
  await Promise.allSettled([closing, upstream?.close()]);
  if (run) save?.(await shareableRun(run, secrets));
  return secrets.hideIn(
    aborted === undefined ? report : { ...report, aborted: [aborted, details].filter(Boolean).join("\n") },
  );
}
