import type { InspectAsset } from "../host/assets";
import { Gate } from "../host/gate";
import type { Mock } from "../host/mocks";
import type { Consent } from "../host/permissions";
import type { Server } from "../host/server";
import type { SentWrites } from "../host/writes";
import { judgeRun, type Progress, type Run, type RunOptions } from "../judge/run";
import type { SavedCall, SavedRun } from "../judge/saved-run";
import type { Profile } from "../profiles/profile";
import { emptyReport, type Report, type Result } from "../report/report";
import type { Rule } from "../rules/rule";
import type { BrowserName } from "../trace/browser";
import type { Recorder } from "../trace/recorder";
import type { PlannedCall, PlannedTool } from "./plan";
import { Player } from "./player";
import { Workers, type WorkerWindows } from "./workers";

export interface CheckOptions extends Pick<RunOptions<PlannedCall>, "onVerdict" | "onTool"> {
  server: Server;
  tools: PlannedTool[];
  rules: Rule[];
  hosts: Profile[];
  /** Where the Views are mounted. It must be on screen and uncovered, though it may be scaled down. */
  container: HTMLElement;
  /** If set, scenarios play in parallel, so verdicts arrive in bursts. */
  workers?: WorkerWindows;
  /** Set only if the command started the browser. */
  browser?: BrowserName;
  consent: Consent;
  offline: boolean;
  /** Seconds that a tool's own call may take. */
  callTimeout?: number;
  /** CSS selectors of what pictures leave out. */
  ignore?: string[];
  mock?: Mock;
  inspectAsset?: InspectAsset;
  /** The verdicts to reach before all others. They are passed to `onFirst`. */
  first?: Pick<Result, "tool" | "rule" | "host">[];
  onFirst?(report: Report): void;
  onProgress?(progress: Progress): void;
  /** Called when each mount starts. Recording a halt ends that mount. */
  onMount?(recorder: Recorder, container: HTMLElement): void;
  /**
   * Called with the whole run at its end. Without this, a call's Traces are dropped once the call is judged.
   */
  onRun?(run: SavedRun): void;
  signal?: AbortSignal;
}

/** Plays and judges each tool under each host. If the run is aborted, the Report holds the tools that were done. */
export async function check(options: CheckOptions): Promise<Report> {
  const { server, tools, rules, hosts, ignore, mock, inspectAsset, callTimeout, onRun } = options;
  const stray = ignore?.find((selector) => !CSS.supports(`selector(:not(${selector}))`));
  if (stray !== undefined)
    return { ...emptyReport(), aborted: `"${stray}", which the config ignores, is not a CSS selector.` };

  const ended = new AbortController();
  const gate = new Gate(server, options.consent, {
    replay: true,
    mock,
    inspectAsset,
    callTimeout,
    closed: ended.signal,
  });
  const workers = new Workers({ ...options, gate, startDate: Date.now() }, ended.signal);
  const withConsent = (report: Report): Report => ({
    ...report,
    unconsented: [...gate.permissions.unconsented],
  });
  const run = {
    server: { ...server.facts, tools: server.tools },
    discovery: server.discovery,
    hosts,
    browser: options.browser,
    tools,
  };
  // This is true even for one worker, so that calls reach the server in the same order for any number of
  // workers.
  const rulesAtOnce = !!options.workers;
  const players = new Map<PlannedCall, Player>();
  const readsByView = new Map<string | undefined, Set<string>>();

  const newPlayer: RunOptions<PlannedCall>["playerOf"] = (call) => {
    const view = tools.find(({ calls }) => calls.includes(call))?.view;
    const sent: SentWrites = new Map();
    const reads = readsByView.get(view?.name) ?? new Set();
    readsByView.set(view?.name, reads);
    let progress: () => Omit<Progress, "scenario">;
    const player = new Player((scenario, earlier) =>
      workers.play(scenario, { ...call, view }, { earlier, sent, reads }, () =>
        options.onProgress?.({ ...progress(), scenario: scenario.name }),
      ),
    );
    if (onRun) players.set(call, player);
    return (scenario, now) => {
      progress = now;
      return player.play(scenario);
    };
  };

  /** The players that were used for the first verdicts. The full run reuses their Traces. */
  const begun = new Map<PlannedCall, ReturnType<typeof newPlayer>>();
  const playerOf: typeof newPlayer = (call) => begun.get(call) ?? newPlayer(call);

  async function judgeFirst(first: NonNullable<CheckOptions["first"]>): Promise<void> {
    const part = {
      ...run,
      tools: tools.filter(({ tool }) => first.some((each) => each.tool === tool.name)),
      hosts: hosts.filter(({ id }) => first.some((each) => each.host === id)),
    };
    for (const call of part.tools.flatMap(({ calls }) => calls)) begun.set(call, newPlayer(call));
    // The user is most likely at work on an error, whose verdict should not wait for old warnings.
    for (const isError of [true, false]) {
      const chosen = rules.filter(
        ({ id, level }) => (level === "error") === isError && first.some((each) => each.rule === id),
      );
      if (chosen.length > 0)
        options.onFirst?.(await judgeRun(part, { rules: chosen, playerOf, rulesAtOnce }));
    }
  }

  try {
    await judgeFirst(options.first ?? []);
    const onTool = (soFar: Report): void => options.onTool?.(withConsent(soFar));
    const report = withConsent(
      await judgeRun(run, { rules, playerOf, rulesAtOnce, onVerdict: options.onVerdict, onTool }),
    );
    onRun?.(savedRunOf(run, players, rules, report));
    return report;
  } finally {
    ended.abort();
  }
}

function savedRunOf(
  run: Run<PlannedCall>,
  players: Map<PlannedCall, Player>,
  rules: Rule[],
  { unconsented, aborted }: Report,
): SavedRun {
  function saved(planned: PlannedCall): SavedCall {
    const { call, input, caseName, result, steps } = planned;
    return { call, input, caseName, result, steps, traces: players.get(planned)?.traces ?? {} };
  }
  const tools = run.tools.map(({ tool, calls, shownBy }) => ({ tool, shownBy, calls: calls.map(saved) }));
  return { version: 1, ...run, tools, rules: rules.map(({ id }) => id), unconsented, aborted };
}
