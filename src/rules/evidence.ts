import type { CallToolResult } from "@modelcontextprotocol/client";
import type { Scenario } from "../scenarios/scenario";
import { paramsOf, sentBy, type MessageEvent } from "../trace/queries";
import type { Trace } from "../trace/trace";
import type { Evidence } from "./rule";

/** One at a time, and each only once: two scenarios may be the same run. */
export async function tracesOf(evidence: Evidence, scenarios: Scenario[]): Promise<Trace[]> {
  const traces = new Set<Trace>();
  for (const scenario of scenarios) traces.add(await evidence.traceOf(scenario));
  return [...traces];
}

/** The runs that show a View in ordinary use. */
export function ordinaryTraces(evidence: Evidence): Promise<Trace[]> {
  return tracesOf(evidence, [evidence.suite.plain, evidence.suite.clicks]);
}

/** The runs that cover a View's life, and whichever others have been played. */
export async function allTraces(evidence: Evidence): Promise<Trace[]> {
  const { suite, host } = evidence;
  const streaming = host.partials ? streamingScenarios(evidence) : [];
  const core = await tracesOf(evidence, [suite.plain, suite.clicks, ...streaming]);
  return [...new Set([...core, ...evidence.played()])];
}

/** Those that send partials, the one with the smallest inputs first. */
export function streamingScenarios({ suite }: Evidence): Scenario[] {
  return [...new Set([suite.shapes, suite.reordered, suite.stream, suite.burst, suite.cancelled.during])];
}

export interface Delivered {
  trace: Trace;
  event: MessageEvent;
  result: CallToolResult;
}

/** The result that the tool gave, if it gave one. */
export async function deliveredResult(evidence: Evidence): Promise<Delivered | undefined> {
  const trace = await evidence.traceOf(evidence.suite.plain);
  const [event] = sentBy(trace, "host", "ui/notifications/tool-result");
  return event && { trace, event, result: paramsOf(event) as CallToolResult };
}
