import { Gate, type Consent } from "../host/gate";
import type { Mock } from "../host/mocks";
import type { Server } from "../host/server";
import { traitsOf, type Profile } from "../profiles/profile";
import { emptyReport, type Report, type Result } from "../report/report";
import { Judge } from "../rules/judge";
import type { Rule } from "../rules/rule";
import { worst, type Verdict } from "../rules/verdict";
import { preparePartials } from "../scenarios/suite";
import { messageOf } from "../values/error-message";
import { gatherEvidence } from "./evidence";
import type { PlannedTool } from "./plan";
import { Runs } from "./runs";
import { Stage } from "./stage";
import { Witnesses } from "./witnesses";

export interface Progress {
  tool: string;
  host: string;
  /** The scenario that is about to play. */
  scenario: string;
  /** Verdicts reached, of all that the check is to reach. */
  judged: number;
  total: number;
}

export interface CheckOptions {
  server: Server;
  tools: PlannedTool[];
  rules: Rule[];
  hosts: Profile[];
  /** Where the Views are mounted. It must be on screen and uncovered, though it may be scaled down. */
  container: HTMLElement;
  consent: Consent;
  offline: boolean;
  /** CSS selectors of what pictures leave out. */
  ignore?: string[];
  mock?: Mock;
  onProgress?(progress: Progress): void;
  /** Each verdict as it is reached, for one call under one host. */
  onVerdict?(rule: Rule, verdict: Verdict): void;
  /** The report so far, after each tool. */
  onTool?(report: Report): void;
  signal?: AbortSignal;
}

/** Runs the rules on each tool under each host. If the run is aborted, the report holds the tools that were done. */
export async function check(options: CheckOptions): Promise<Report> {
  const { server, tools, rules, hosts, container, offline, ignore, mock } = options;
  const gate = new Gate(server, options.consent, { replay: true, mock });
  const stage = new Stage({ container, server, gate, offline, ignore, startDate: Date.now() });
  const tally = {
    judged: 0,
    total: tools.flatMap(({ calls }) => calls).length * hosts.length * rules.length,
  };
  const report = emptyReport();
  const witnesses = new Witnesses();
  try {
    const stray = ignore?.find((selector) => !CSS.supports(`selector(:not(${selector}))`));
    if (stray !== undefined) throw new Error(`"${stray}", which the config ignores, is not a CSS selector.`);
    for (const planned of tools) {
      report.inputs.push(...planned.calls.map(({ input }) => input));
      report.results.push(...(await checkTool(planned, stage, tally, witnesses, options)));
      options.onTool?.({ ...report, unconsented: [...gate.unconsented] });
    }
  } catch (error) {
    report.aborted = messageOf(error);
  } finally {
    stage.close();
  }
  return { ...report, unconsented: [...gate.unconsented], traces: witnesses.traces };
}

async function checkTool(
  planned: PlannedTool,
  stage: Stage,
  tally: Pick<Progress, "judged" | "total">,
  witnesses: Witnesses,
  { server, rules, hosts, signal, onProgress, onVerdict }: CheckOptions,
): Promise<Result[]> {
  const { tool, view, calls } = planned;
  const cells = hosts.flatMap((host) => rules.map((rule) => ({ host, rule, verdicts: [] as Verdict[] })));
  const inJudgingOrder = cells.toSorted(
    (one, other) => Number(one.rule.last ?? false) - Number(other.rule.last ?? false),
  );

  for (const call of calls) {
    let hostId = "";
    const inCase = call.caseName !== undefined && { case: call.caseName };
    const partials = await preparePartials(call.call);
    const runs = new Runs(async (scenario, kept) => {
      if (!view) throw new Error(`There is no View to play "${scenario.name}" in.`);
      onProgress?.({ tool: tool.name, host: hostId, scenario: scenario.name, ...tally });
      const run = await stage.play(scenario, { ...call, view }, kept);
      signal?.throwIfAborted();
      return run;
    });
    for (const host of hosts) {
      hostId = host.id;
      const judge = new Judge(gatherEvidence(server, planned, partials, traitsOf(host), runs));
      for (const { rule, verdicts } of inJudgingOrder.filter((cell) => cell.host === host)) {
        const verdict = await judge.verdictOn(rule);
        verdicts.push({
          ...verdict,
          findings: verdict.findings.map((finding) => ({ ...finding, ...inCase })),
        });
        onVerdict?.(rule, verdict);
        tally.judged++;
      }
    }
  }
  return cells.map(({ host, rule, verdicts }) => {
    const verdict = worst(verdicts);
    const findings = witnesses.findingsOf(verdict, tool.name);
    return {
      rule: rule.id,
      tool: tool.name,
      host: host.id,
      level: rule.level,
      outcome: verdict.outcome,
      findings,
    };
  });
}
