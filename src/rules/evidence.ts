import type { Scenario } from "../scenarios/scenario";
import type { Trace } from "../trace/trace";
import type { Evidence } from "./rule";

/** One at a time, and each only once: two entries of a suite may be the same scenario. */
export async function tracesOf(evidence: Evidence, scenarios: Scenario[]): Promise<Trace[]> {
  const traces: Trace[] = [];
  for (const scenario of new Set(scenarios)) traces.push(await evidence.traceOf(scenario));
  return traces;
}

export function allTraces(evidence: Evidence): Promise<Trace[]> {
  return tracesOf(evidence, Object.values(evidence.suite));
}

/** Those that send partials, the one with the smallest inputs first. */
export function streamingScenarios({ suite }: Evidence): Scenario[] {
  return [...new Set([suite.shapes, suite.reordered, suite.stream, suite.burst])];
}
