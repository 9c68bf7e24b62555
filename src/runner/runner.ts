// The page that `viewlab check` opens in a headless browser.
import { check, type CheckOptions } from "../check/check";
import { onePerView } from "../check/one-per-view";
import { plan } from "../check/plan";
import { Server } from "../host/server";
import { SPEC_PROFILE } from "../profiles/profile";
import { withoutTraces } from "../report/json";
import { emptyReport } from "../report/report";
import { selectRules } from "../rules/catalogue";
import { connectToCommand, findRelay } from "../targets/relay";
import { choicesOf, endpointOf } from "../targets/target";
import type { Recorder } from "../trace/recorder";
import type { Halt } from "../trace/trace";
import { messageOf } from "../values/error-message";
import { openWorkerWindow } from "./worker-window";

const relay = findRelay();
if (!relay) throw new Error('This page is for "viewlab check". The playground is at index.html.');

const aborter = new AbortController();
/** The last mount of each worker. */
const mounted = new Map<HTMLElement, Recorder>();
const haltAll = (cause: Halt["cause"], text: string): void =>
  mounted.forEach((recorder) => recorder.record({ kind: "halt", cause, text }));
const { remote: command, tell } = await connectToCommand(relay, {
  ping() {},
  abort(reason) {
    aborter.abort(new Error(reason));
    // A View that is still mounted could send a write after the user has said stop.
    haltAll("unobservable", reason);
  },
  haltView: (text) => haltAll("hang", text),
});
try {
  const job = await command.job();
  const server = await Server.connect(endpointOf(job, relay));
  const tools = await plan(server, await choicesOf(job));
  const options: CheckOptions = {
    server,
    tools: job.allTools ? tools : onePerView(tools),
    rules: selectRules(job.rules),
    hosts: job.hosts ?? [SPEC_PROFILE],
    container: document.querySelector("main") as HTMLElement,
    workers: { count: job.workers ?? 1, open: (number) => openWorkerWindow(number, command.focusWindow) },
    browser: job.browser,
    consent: command.consent,
    offline: job.offline,
    callTimeout: job.callTimeout,
    ignore: job.ignore,
    mock: job.mocked ? command.mock : undefined,
    inspectAsset: command.inspectAsset,
    onProgress: tell.progress,
    onMount: (recorder, container) => mounted.set(container, recorder),
    first: job.first,
    onFirst: (report) => tell.showFirst(withoutTraces(report)),
    onRun: job.savesRun ? tell.save : undefined,
    onTool: (soFar) => tell.interim(withoutTraces(soFar)),
    signal: aborter.signal,
  };
  const report = job.shot
    ? await (await import("../check/screenshot")).showForScreenshot(options, job.shot, command.capture)
    : await check(options);
  await server.close();
  tell.finish(report);
} catch (error) {
  tell.finish({ ...emptyReport(), aborted: messageOf(error) });
}
