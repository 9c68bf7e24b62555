// The page that `viewlab check` opens in a headless browser. It runs one job after another.
import { check, type CheckOptions } from "../check/check";
import { onePerView } from "../check/one-per-view";
import { plan } from "../check/plan";
import { processOf } from "../host/sandbox/process";
import { Server } from "../host/server";
import { DOMAIN_LISTS } from "../profiles/csp";
import { SPEC_PROFILE } from "../profiles/profile";
import { withoutTraces } from "../report/json";
import { emptyReport, type Report } from "../report/report";
import { selectRules } from "../rules/catalogue";
import type { Job, Runner } from "../targets/job";
import { connectToCommand, findRelay, type Relay } from "../targets/relay";
import { choicesOf, endpointOf } from "../targets/target";
import type { Recorder } from "../trace/recorder";
import type { Halt } from "../trace/trace";
import type { ViewResource } from "../trace/view-resource";
import { messageOf } from "../values/error-message";
import { listAt } from "../values/json";
import { openWorkerWindow } from "./worker-window";

/** So many rules will need every worker, whose windows can open at once. Fewer rules get workers on demand. */
const MANY_RULES = 20;

const relay = findRelay();
if (!relay) throw new Error('This page is for "viewlab check". The playground is at index.html.');

/** A page that has been aborted gets no further job. */
const aborter = new AbortController();
/** The last mount of each worker. */
const mounted = new Map<HTMLElement, Recorder>();
/** The containers of the further workers, by their numbers. */
const containers = new Map<number, Promise<HTMLElement | undefined>>();

processOf(document).keepAlive();
const { remote: command, tell } = await connectToCommand(relay, {
  ping() {},
  prepare,
  check: (job, line) =>
    run(job, { ...relay, line }).catch((error) => ({ ...emptyReport(), aborted: messageOf(error) })),
  abort(reason) {
    aborter.abort(new Error(reason));
    // A View that is still mounted could send a write after the user has said stop.
    haltAll("unobservable", reason);
  },
  haltViews: (text) => haltAll("hang", text),
} satisfies Runner);

function haltAll(cause: Halt["cause"], text: string): void {
  for (const recorder of mounted.values()) recorder.record({ kind: "halt", cause, text });
}

function containerOf(number: number): Promise<HTMLElement | undefined> {
  const container = containers.get(number) ?? openWorkerWindow(number, command.focusWindow);
  containers.set(number, container);
  return container;
}

function declaresOrigins({ meta, openaiCsp }: ViewResource): boolean {
  return [meta.csp, openaiCsp].some((csp) => DOMAIN_LISTS.some((list) => listAt(csp, list).length > 0));
}

async function prepare(workers: number): Promise<void> {
  for (let number = 2; number <= workers; number++) await containerOf(number);
}

async function run(job: Job, toServer: Relay): Promise<Report> {
  const rules = selectRules(job.rules);
  if (rules.length >= MANY_RULES) void prepare(job.workers ?? 1);
  const server = await Server.connect(endpointOf(job, toServer));
  const tools = await plan(server, await choicesOf(job));
  if (tools.some(({ view }) => view && declaresOrigins(view))) tell.retirePage();
  const options: CheckOptions = {
    server,
    tools: job.allTools ? tools : onePerView(tools),
    rules,
    hosts: job.hosts ?? [SPEC_PROFILE],
    container: document.querySelector("main") as HTMLElement,
    workers: { count: job.workers ?? 1, open: containerOf },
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
  return report;
}
