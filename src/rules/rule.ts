import type { Tool } from "@modelcontextprotocol/client";
import type { Traits } from "../profiles/traits";
import type { Scenario } from "../scenarios/scenario";
import type { Suite } from "../scenarios/suite";
import type { Trace } from "../trace/trace";
import type { JsonObject } from "../values/json";
import type { Verdict } from "./verdict";

export type Level = "error" | "warning" | "note";

export interface ServerFacts {
  tools: Tool[];
  /** Viewlab made it around an HTML file, so it says nothing about the user's own. */
  standIn: boolean;
  /** The SHA-256 of its URL, in hex, if it has one that a host could use too. */
  urlHash?: string;
}

/** All that a rule may know about one call under one host. It sees Traces, never a frame. */
export interface Evidence {
  tool: Tool;
  /** As far as the model wrote them. */
  arguments: JsonObject;
  server: ServerFacts;
  host: Traits;
  discovery: Trace;
  /** It throws if there is no View to mount, so a rule that needs only the `listing` must leave it alone. */
  readonly suite: Suite;
  /** The Trace of a scenario, which is played when a rule first asks for it. */
  traceOf(scenario: Scenario): Promise<Trace>;
  /** Every Trace that has been asked for so far. */
  played(): Trace[];
  /** The Trace of a `resources/read`. */
  read(uri: string): Promise<Trace>;
}

export interface Rule {
  id: string;
  level: Level;
  /** What holds of a View that passes. */
  summary: string;
  /**
   * What must exist for a pass to mean anything. Each includes the one before: the server's `listing`, a `call`
   * of the tool, a `view` that loads, `runs` that reach their end, and a real `result` with all that the View then asked for.
   */
  needs: "listing" | "call" | "view" | "runs" | "result";
  /** Why the rule cannot apply under a host, if it cannot. */
  notUnder?(host: Traits): string | false;
  /** It reads the Traces that other rules ask for, and so is judged after them. */
  last?: true;
  /** Rules whose failure would also fail this one. One cause gives one finding. */
  explainedBy?: Rule[];
  judge(evidence: Evidence): Verdict | Promise<Verdict>;
}

export function familyOf(ruleId: string): string {
  return ruleId.replace(/\/.*/s, "");
}
