// Judges a whole run. It needs no browser: `play` may just as well read Traces from a file.
import type { Tool } from "@modelcontextprotocol/client";
import { disputesOf } from "../profiles/disputes";
import { traitsOf, type Profile } from "../profiles/profile";
import type { Call } from "../recording/recording";
import { ReportBuilder } from "../report/builder";
import { coverageOf } from "../report/coverage";
import type { Input, Report } from "../report/report";
import type { Rule, ServerFacts } from "../rules/rule";
import type { Verdict } from "../rules/verdict";
import type { AnyScenario } from "../scenarios/scenario";
import { preparePartials } from "../scenarios/suite";
import type { Action } from "../trace/action";
import type { BrowserName } from "../trace/browser";
import { eventsOf } from "../trace/queries";
import { isReadOnly } from "../trace/tools";
import type { Trace } from "../trace/trace";
import { messageOf } from "../values/error-message";
import { judgeWithDisputes } from "./disputes";
import { notPlayed } from "./not-played";

/** The names of the scenario "clicks", and of the mounts that go on from it. */
const EXPLORING = /^clicks(-\d+)?$/;

/** One call that a tool is checked with. */
export interface RunCall {
  call: Call;
  input: Input;
  caseName?: string;
  /** A result that the user gave. The tool is then not called. */
  result?: unknown;
  steps?: Action[];
}

/** What a run checks. */
export interface Run<Each extends RunCall = RunCall> {
  server: ServerFacts;
  discovery: Trace;
  hosts: Profile[];
  browser?: BrowserName;
  /** A tool that is `shownBy` another is not mounted, and gets only the verdicts that need no mount. */
  tools: { tool: Tool; calls: Each[]; shownBy?: string }[];
}

export interface Progress {
  tool: string;
  host: string;
  /** The scenario that is about to play. */
  scenario: string;
  /** How many of the run's `total` verdicts have been reached. */
  judged: number;
  total: number;
}

export interface RunOptions<Each extends RunCall> {
  rules: Rule[];
  /** Returns the function that plays the scenarios of one call. It is called once for each call. */
  playerOf(call: Each): (scenario: AnyScenario, progress: () => Omit<Progress, "scenario">) => Promise<Trace>;
  /** Starts all rules on a call at once, so that their scenarios can play side by side. Otherwise they take turns. */
  rulesAtOnce?: boolean;
  /** Called after each verdict. `soFar` builds the Report up to that verdict. */
  onVerdict?(soFar: () => Report): void;
  /** Called after each tool. */
  onTool?(report: Report): void;
}

/**
 * Judges each rule on each call under each host. If playing throws, the Report holds the tools that were
 * done.
 */
export async function judgeRun<Each extends RunCall>(
  run: Run<Each>,
  options: RunOptions<Each>,
): Promise<Report> {
  const { server, discovery, hosts, browser, tools } = run;
  const { rules, playerOf, rulesAtOnce, onVerdict, onTool } = options;
  const total = tools.flatMap(({ calls }) => calls).length * hosts.length * rules.length;
  const builder = new ReportBuilder();
  let judged = 0;

  async function judgeCall(tool: Tool, each: Each, isMounted: boolean): Promise<void> {
    const [partials, play] = [await preparePartials(each.call), playerOf(each)];
    const input = { ...each.input };
    builder.report.inputs.push(input);
    const facts = { tool, partials, server, discovery, resultSupplied: each.result !== undefined };
    for (const host of hosts) {
      /**
       * The exploring Traces by name, in the order of play. Those played with lenient disputes are left out.
       */
      const explored = new Map<string, Trace>();
      const verdictOn = judgeWithDisputes(
        { ...facts, steps: each.steps, host: traitsOf(host) },
        disputesOf(host),
        async (scenario, takenLeniently) => {
          const { name } = scenario;
          // A tool that is not mounted is called only if it is read-only, so that the user is not asked for
          // consent.
          if (!isMounted && !("request" in scenario && isReadOnly(tool))) return notPlayed(scenario);
          const trace = await play(scenario, () => ({ tool: tool.name, host: host.id, judged, total }));
          if (EXPLORING.test(name) && takenLeniently.length === 0 && !explored.has(name))
            explored.set(name, trace);
          if (isMounted) noteFailedCall(input, trace);
          return trace;
        },
      );
      const counted = (rule: Rule): Promise<Verdict> => verdictOn(rule).finally(() => judged++);
      const started = rulesAtOnce ? rules.map(counted) : [];
      // Avoids unhandled rejections: once one rule has thrown, the others are never awaited.
      void Promise.allSettled(started);
      for (const [index, rule] of rules.entries()) {
        const verdict = await (started[index] ?? counted(rule));
        if (isMounted || verdict.outcome === "pass" || verdict.outcome === "fail")
          builder.add({ tool: tool.name, host: host.id, browser, rule, caseName: each.caseName }, verdict);
        onVerdict?.(() => builder.reportSoFar());
      }
      const coverage = coverageOf([...explored.values()]);
      // Only the first host's snapshots are kept, since they are large and look much the same under each
      // host.
      const screens =
        coverage?.screens.map((screen) => (host === hosts[0] ? screen : { steps: screen.steps })) ?? [];
      if (coverage)
        builder.addCoverage({ tool: tool.name, host: host.id, case: each.caseName, ...coverage, screens });
    }
  }

  try {
    for (const { tool, calls, shownBy } of tools) {
      if (shownBy !== undefined) (builder.report.unmounted ??= []).push({ tool: tool.name, shownBy });
      for (const each of calls) await judgeCall(tool, each, shownBy === undefined);
      builder.endTool();
      onTool?.(builder.report);
    }
    return builder.report;
  } catch (error) {
    return { ...builder.report, aborted: messageOf(error) };
  }
}

function noteFailedCall(input: Input, trace: Trace): void {
  const departure = eventsOf(trace, "departure").find(({ ofCall }) => ofCall);
  if (departure && !input.invented)
    Object.assign(input, { failure: departure.text }, !departure.missing && { invented: true });
}
