// Shows one call at one moment, for the command to take a picture of.
import type { McpUiTheme } from "@modelcontextprotocol/ext-apps/app-bridge";
import { Gate } from "../host/gate";
import { traitsOf } from "../profiles/profile";
import { settingOf } from "../profiles/setting";
import { emptyReport, type Report } from "../report/report";
import { describeError, errorsOf } from "../rules/thrown";
import { ERROR_RESULT } from "../scenarios/alterations";
import type { Scenario, Step } from "../scenarios/scenario";
import { delivery, OPENING, paced, SETTLE_MS, wait } from "../scenarios/steps";
import { healedStream } from "../scenarios/stream";
import { eventsOf, whyHalted } from "../trace/queries";
import type { Trace } from "../trace/trace";
import { findView } from "../trace/view-resource";
import type { CheckOptions } from "./check";
import { CheckWorker } from "./check-worker";

export type CallState = "streaming" | "running" | "done" | "cancelled" | "failed";

export interface Shot {
  state: CallState;
  theme: McpUiTheme;
  width?: number;
}

const START_HEIGHT = 150;

/**
 * Calls `capture` while the View is on screen, with remarks on what went wrong in it. The returned Report has
 * no verdicts, and only says whether the run failed.
 */
export async function showForScreenshot(
  options: CheckOptions,
  { state, theme, width }: Shot,
  capture: (remarks: string[]) => Promise<void>,
): Promise<Report> {
  const { server, hosts, consent, mock, inspectAsset } = options;
  const [planned, ...others] = options.tools.filter(({ shownBy }) => !shownBy);
  const [call, profile] = [planned?.calls[0], hosts[0]];
  if (!planned || !call || others.length > 0)
    throw new Error(
      `Choose a tool with --tool, from: ${options.tools.map(({ tool }) => tool.name).join(", ")}.`,
    );
  if (!profile || hosts.length > 1) throw new Error("A screenshot shows one host. Choose it with --host.");
  const host = traitsOf(profile);
  const found = findView(server.discovery, planned.tool, host);
  if (!found.view) throw new Error(found.problem);

  const stream = await healedStream(call.call);
  const half = host.partials ? paced(stream.slice(0, Math.ceil(stream.length / 2))) : [];
  const given = (call.steps ?? []).map((action): Step => ({ do: "act", action, given: true }));
  const steps: Record<CallState, Step[]> = {
    streaming: half,
    running: [{ do: "input" }],
    done: [...delivery(host.delivery), wait(SETTLE_MS), ...given],
    cancelled: [...half, ...(host.cancellation ? [{ do: "cancel" } as const] : [])],
    failed: delivery(host.delivery, { result: ERROR_RESULT }),
  };
  const own = settingOf(host, found.view);
  const setting = {
    ...own,
    context: { ...own.context, theme },
    container: { ...own.container, width: width ?? own.container.width },
  };
  const scenario: Scenario = {
    name: state,
    setting,
    startHeight: START_HEIGHT,
    reach: "consented",
    steps: [...OPENING, ...steps[state], wait(SETTLE_MS)],
  };

  // The page's background shows through a View that has none of its own.
  document.documentElement.style.colorScheme = theme;
  const ended = new AbortController();
  const gate = new Gate(server, consent, {
    replay: true,
    mock,
    inspectAsset,
    callTimeout: options.callTimeout,
    closed: ended.signal,
  });
  const worker = new CheckWorker(
    { ...options, gate, startDate: Date.now(), beforeRemoval: (trace) => capture(remarksOn(trace)) },
    ended.signal,
  );
  const { trace } = await worker.play(
    scenario,
    { ...call, view: found.view },
    { sent: new Map(), reads: new Set() },
  );
  ended.abort();
  return { ...emptyReport(), unconsented: [...gate.permissions.unconsented], aborted: whyHalted(trace) };
}

function remarksOn(trace: Trace): string[] {
  const departures = eventsOf(trace, "departure").filter(({ affects }) => affects.length > 0);
  return [
    ...errorsOf(trace).map((error) => `The View throws ${describeError(error)}.`),
    ...departures.map(({ text }) => text),
  ];
}
