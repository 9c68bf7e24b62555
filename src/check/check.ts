import { Gate, type Consent } from "../host/gate";
import type { Server } from "../host/server";
import { specProfile } from "../profiles/spec";
import { messageOf } from "../recording/json";
import { emptyReport, type Report } from "../report/report";
import { judge } from "../rules/judge";
import type { Rule } from "../rules/rule";
import { worst, type Verdict } from "../rules/verdict";
import { gatherEvidence } from "./evidence";
import type { PlannedTool } from "./plan";
import { Stage } from "./stage";

export interface Progress {
  tool: string;
  /** The scenario that is about to play. */
  scenario: string;
  /** Mounts begun for this call, and how many are expected. A failure adds a few. */
  played: number;
  expected: number;
}

export interface CheckOptions {
  server: Server;
  tools: PlannedTool[];
  rules: Rule[];
  /** Where the Views are mounted. It must be on screen and uncovered, though it may be scaled down. */
  container: HTMLElement;
  consent: Consent;
  offline: boolean;
  onProgress?(progress: Progress): void;
  signal?: AbortSignal;
}

/** What a View fills when it leaves the inline mode. */
const SCREEN_HEIGHT = 800;

/** Runs the rules on each tool. If the run is aborted, the report holds what was judged until then. */
export async function check(options: CheckOptions): Promise<Report> {
  const { server, container, offline, signal } = options;
  const profile = specProfile;
  Object.assign(container.style, { width: `${profile.container.width}px`, height: `${SCREEN_HEIGHT}px` });
  const gate = new Gate(server, options.consent, { replay: true });
  const stage = new Stage({ container, server, gate, profile, offline, startDate: Date.now() });
  const report = emptyReport();
  try {
    for (const { tool, view, calls } of options.tools) {
      const verdicts = new Map<Rule, Verdict[]>(options.rules.map((rule) => [rule, []]));
      for (const call of calls) {
        report.inputs.push(call.input);
        const evidence = await gatherEvidence(server, call, async (scenario, counts) => {
          if (!view) throw new Error(`There is no View to play "${scenario.name}" in.`);
          signal?.throwIfAborted();
          options.onProgress?.({ tool: tool.name, scenario: scenario.name, ...counts });
          const trace = await stage.play(scenario, { ...call, view });
          signal?.throwIfAborted();
          return trace;
        });
        for (const [rule, soFar] of verdicts) soFar.push(await judge(rule, evidence));
      }
      for (const [{ id, level }, perCall] of verdicts) {
        const { outcome, findings } = worst(perCall);
        report.results.push({ rule: id, tool: tool.name, host: profile.id, level, outcome, findings });
      }
    }
  } catch (error) {
    report.aborted = messageOf(error);
  } finally {
    stage.close();
    container.removeAttribute("style");
  }
  return { ...report, unconsented: [...gate.unconsented] };
}
