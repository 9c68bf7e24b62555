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
  /** True if Viewlab made this server to wrap an HTML file. It then says nothing about the user's own server. */
  standIn: boolean;
  /** The SHA-256 of the server's URL, in hex. Absent unless the server has a URL that a host could use too. */
  urlHash?: string;
  /** The server's URL is neither loopback nor private, so its users are on other machines and networks. */
  remote?: boolean;
}

/** All that a rule may know about one call under one host. It sees Traces: never a frame, nor another verdict. */
export interface Evidence {
  tool: Tool;
  /** The call's arguments, as far as the model wrote them before the stream ended. */
  arguments: JsonObject;
  /** The user gave the result, so the tool is not called. */
  resultSupplied: boolean;
  server: ServerFacts;
  host: Traits;
  discovery: Trace;
  /** Reading `view` or `suite` ends the rule as `unknown` if the server has no usable View. */
  readonly view: ViewResource;
  readonly suite: Suite;
  /** The Trace of a scenario. It ends the rule as `unknown` if the scenario did not reach its end. */
  traceOf(scenario: AnyScenario): Promise<Trace>;
  /**
   * Like `traceOf`, but it also returns a Trace that was cut short. That can show a fault, but cannot earn a
   * pass.
   */
  attempt(scenario: AnyScenario): Promise<Trace>;
  /**
   * Like `attempt`, for a scenario that only follows up a suspicion. A pass counts even if this Trace is cut
   * short.
   */
  followUp(scenario: AnyScenario): Promise<Trace>;
}

export interface Rule {
  id: string;
  level: Level;
  /** What holds of a View that passes. */
  summary: string;
  /**
   * What must be as in a real host for the verdict to count. `judge/departures.ts` checks each Trace against
   * this.
   */
  needs: Need[];
  /** The rule is about the messages of MCP Apps, which a View that uses `window.openai` neither sends nor gets. */
  aboutMessages?: true;
  /** Why the rule cannot apply under a host, if it cannot. */
  notUnder?(host: Traits): string | false;
  judge(evidence: Evidence): Verdict | Promise<Verdict>;
}

export function familyOf(ruleId: string): string {
  return ruleId.replace(/\/.*/s, "");
}
