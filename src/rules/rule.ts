import type { Tool } from "@modelcontextprotocol/client";
import type { Traits } from "../profiles/traits";
import type { AnyScenario } from "../scenarios/scenario";
import type { Suite } from "../scenarios/suite";
import type { Need } from "../trace/departure";
import type { Trace } from "../trace/trace";
import type { ViewResource } from "../trace/view-resource";
import type { JsonObject } from "../values/json";
import type { Verdict } from "./verdict";

export type Level = "error" | "warning" | "note";

export interface ServerFacts {
  tools: Tool[];
  /** Viewlab made it around an HTML file, so it says nothing about the user's own. */
  standIn: boolean;
  /** The SHA-256 of its URL, in hex, if it has one that a host could use too. */
  urlHash?: string;
  /** Its URL is neither loopback nor private, so its users are on other machines and networks. */
  remote?: boolean;
}

/** All that a rule may know about one call under one host. It sees Traces: never a frame, nor another verdict. */
export interface Evidence {
  tool: Tool;
  /** As far as the model wrote them. */
  arguments: JsonObject;
  /** The user gave the result, so the tool is not called. */
  resultSupplied: boolean;
  server: ServerFacts;
  host: Traits;
  discovery: Trace;
  /** These two end the rule as `unknown` if the server has no usable View. */
  readonly view: ViewResource;
  readonly suite: Suite;
  /** The Trace of a scenario. It ends the rule as `unknown` if the scenario did not reach its end. */
  traceOf(scenario: AnyScenario): Promise<Trace>;
  /** The same, however far it got. One that was cut short can show a fault, but earns no pass. */
  attempt(scenario: AnyScenario): Promise<Trace>;
  /** The same for a scenario that only follows up a suspicion, and on which the pass therefore does not rest. */
  followUp(scenario: AnyScenario): Promise<Trace>;
}

export interface Rule {
  id: string;
  level: Level;
  /** What holds of a View that passes. */
  summary: string;
  /** What must be as in a real host for its verdict to count. `judge/departures.ts` holds each Trace to it. */
  needs: Need[];
  /** It is about the messages of MCP Apps, which a View that uses `window.openai` neither sends nor gets. */
  aboutMessages?: true;
  /** Why the rule cannot apply under a host, if it cannot. */
  notUnder?(host: Traits): string | false;
  judge(evidence: Evidence): Verdict | Promise<Verdict>;
}

export function familyOf(ruleId: string): string {
  return ruleId.replace(/\/.*/s, "");
}
