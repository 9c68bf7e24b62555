import { setTimeout as delay } from "node:timers/promises";
import { inspectAsset } from "../host/assets";
import type { SavedRun } from "../judge/saved-run";
import { shareableRun } from "../judge/shareable-run";
import { emptyReport, type Report } from "../report/report";
import type { Command, Job, Runner } from "../targets/job";
import { messageOf } from "../values/error-message";
import type { Remote } from "../values/line";
import type { Secrets } from "../values/secrets";
import type { CheckBrowser } from "./check-browser";
import { guardMemory, TOO_MUCH_MEMORY } from "./memory-guard";
import type { Upstream } from "./upstream";

/** The page detects a View that hangs. This watchdog detects a page that hangs. */
const WATCHDOG = { everyMs: 5000, limitMs: 60_000 };
/** How long an aborted page gets to report what it has judged. */
const FINAL_REPORT_MS = 500;

export interface CheckRun
  extends Pick<Command, "consent" | "progress">, Partial<Pick<Command, "save" | "capture" | "showFirst">> {
  job: Job;
  /** The caller closes the browser after its last check. */
  browser: CheckBrowser;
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
 * Runs a check in a headless browser. Whatever happens, it returns a Report and leaves no server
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
  const over = new AbortController();
  let runner: Remote<Runner> | undefined;
  let cause: string | undefined;
  let retiresPage = false;
  let soFar = emptyReport();
  let run: SavedRun | undefined;

  function abort(reason: string): void {
    if (over.signal.aborted) return;
    cause ??= reason;
    runner?.abort(reason).catch(() => {});
    setTimeout(() => finish(soFar), runner ? FINAL_REPORT_MS : 0).unref();
  }

  const page = browser.page(job);
  const stopped = AbortSignal.any([signal, page.lost]);
  if (stopped.aborted) abort(messageOf(stopped.reason));
  stopped.addEventListener("abort", () => abort(messageOf(stopped.reason)), { signal: over.signal });
  if (upstream) upstream.onLost = abort;
  Object.assign(page.command, {
    inspectAsset,
    retirePage: () => (retiresPage = true),
    interim: (report) => (soFar = report),
    // A handler that fails aborts the run, since verdicts on a View that never got its data would mislead.
    mock: mock && ((request) => mock(request).catch((error) => (abort(messageOf(error)), "refuse"))),
    consent,
    progress: (now) => progress(secrets.hideIn(now)),
    showFirst: (report) => showFirst?.(secrets.hideIn(report)),
    save: (whole) => (run = whole),
    capture: capture && ((remarks) => capture(secrets.hideIn(remarks))),
  } satisfies Partial<Command>);
  const line = page.lines.open(upstream?.routes ?? {});

  void Promise.all([page.connected, page.inBrowser])
    .then(([connected, inBrowser]) => {
      if (cause !== undefined) return;
      runner = connected;
      const haltViews = (): void => void connected.haltViews(`The View ${TOO_MUCH_MEMORY}.`);
      return Promise.all([
        connected
          .check({ ...job, savesRun: !!save }, line.number)
          .then(finish, (error) => abort(messageOf(error))),
        untilSilent(connected, over.signal).then(() => abort("The browser stopped responding.")),
        guardMemory(inBrowser, haltViews, over.signal).then(() => abort(`The browser ${TOO_MUCH_MEMORY}.`)),
      ]);
    })
    // The guards reject when the check is over or the browser has gone, which `page.lost` reports.
    .catch(() => {});

  const report = await finished;
  over.abort();
  const aborted = cause ?? report.aborted;
  const failed = aborted !== undefined && !signal.aborted;
  const details = failed ? upstream?.diagnostics?.() : "";
  const log = failed ? upstream?.log?.() : upstream?.misconduct?.();
  if (log) showLog(secrets.hide(log));
  line.close();
  // An aborted check may still be at work in its page. After a failure the whole browser is closed, since it may
  // have been the cause.
  if (retiresPage || aborted !== undefined) browser.discardPage();
  await Promise.allSettled([failed && browser.close(), upstream?.close()]);
  if (run) save?.(await shareableRun(run, secrets));
  return secrets.hideIn(
    aborted === undefined ? report : { ...report, aborted: [aborted, details].filter(Boolean).join("\n") },
  );
}

/** Resolves if the page stops answering, and rejects when the signal aborts. */
async function untilSilent(runner: Remote<Runner>, signal: AbortSignal): Promise<void> {
  const wait = <Value>(ms: number, value?: Value): Promise<Value | undefined> =>
    delay(ms, value, { ref: false, signal });
  while (await Promise.race([runner.ping().then(() => true), wait(WATCHDOG.limitMs, false)]))
    await wait(WATCHDOG.everyMs);
}
