import type { Server } from "../host/server";
import type { Evidence } from "../rules/rule";
import type { Scenario } from "../scenarios/scenario";
import { buildSuite } from "../scenarios/suite";
import { haltOf } from "../trace/queries";
import { Recorder } from "../trace/recorder";
import type { Trace } from "../trace/trace";
import type { PlannedCall } from "./plan";

type Play = (scenario: Scenario, counts: { played: number; expected: number }) => Promise<Trace>;

/** Evidence that plays each scenario when a rule first asks for it, and never twice. */
export async function gatherEvidence(
  server: Server,
  { tool, call }: PlannedCall,
  play: Play,
): Promise<Evidence> {
  const suite = await buildSuite(call);
  const unplayed = new Set(Object.values(suite));
  const played = new Map<string, { scenario: Scenario; trace: Trace }>();

  async function traceOf(scenario: Scenario): Promise<Trace> {
    // It alone makes the calls that need consent, and the others replay them.
    if (scenario !== suite.plain) await traceOf(suite.plain);
    const known = played.get(scenario.name);
    if (known) return known.trace;

    unplayed.delete(scenario);
    const counts = { played: played.size + 1, expected: played.size + 1 + unplayed.size };
    const precedent = [...played.values()].find((earlier) => wouldStopAlike(earlier, scenario));
    const trace = precedent ? skipped(scenario, precedent.trace) : await play(scenario, counts);
    played.set(scenario.name, { scenario, trace });
    return trace;
  }

  /** Each hang or missing handshake costs seconds, and one is enough to report. */
  function wouldStopAlike(earlier: { scenario: Scenario; trace: Trace }, next: Scenario): boolean {
    if (!haltOf(earlier.trace) || next.allowances) return false;
    return earlier.scenario === suite.plain || (hasPartials(earlier.scenario) && hasPartials(next));
  }

  return { tool, tools: server.tools, discovery: server.discovery, suite, traceOf };
}

function hasPartials({ steps }: Scenario): boolean {
  return steps.some((step) => step.do === "partial");
}

function skipped(scenario: Scenario, precedent: Trace): Trace {
  const recorder = new Recorder(scenario.name);
  recorder.record({ kind: "halt", cause: "skipped", text: haltOf(precedent)?.text ?? "" });
  return recorder.trace;
}
