import type { Tool } from "@modelcontextprotocol/client";
import type { Scenario } from "../scenarios/scenario";
import type { Suite } from "../scenarios/suite";
import type { Trace } from "../trace/trace";
import type { Verdict } from "./verdict";

export type Level = "error" | "warning" | "note";

/** All that a rule may know. It sees Traces, never a frame. */
export interface Evidence {
  tool: Tool;
  /** All of the server's tools. */
  tools: Tool[];
  discovery: Trace;
  suite: Suite;
  /** The Trace of a scenario, which is played when a rule first asks for it. */
  traceOf(scenario: Scenario): Promise<Trace>;
}

export interface Rule {
  id: string;
  level: Level;
  /** What holds of a View that passes. */
  summary: string;
  /**
   * What must exist for a pass to mean anything. Each includes the one before: the server's `listing`, a `view`
   * that loads, `runs` that reach their end, and a real `result` with all that the View then asked for.
   */
  needs: "listing" | "view" | "runs" | "result";
  /** Rules whose failure would also fail this one. One cause gives one finding. */
  explainedBy?: Rule[];
  judge(evidence: Evidence): Verdict | Promise<Verdict>;
}
