// Judges single Traces, such as those that the command saves of failures.
import type { Tool } from "@modelcontextprotocol/client";
import { RESOURCE_MIME_TYPE } from "@modelcontextprotocol/ext-apps/app-bridge";
import { SPEC_PROFILE, type Profile } from "../profiles/profile";
import type { Call } from "../recording/recording";
import { withoutTraces } from "../report/json";
import type { Input, Result } from "../report/report";
import { selectRules } from "../rules/catalogue";
import { TOOL_CALL } from "../scenarios/scenario";
import { migrated, type StoredTrace } from "../trace/migrate";
import { Recorder } from "../trace/recorder";
import type { Trace } from "../trace/trace";
import { findView, resourceUriOf } from "../trace/view-resource";
import { judgeRun } from "./run";
import { notPlayed } from "./not-played";

/** One call of a tool, and the Traces of the scenarios that it was played in. */
export interface Played {
  tool: Tool;
  /** The View, and its `_meta.ui`. */
  view: { html: string; meta?: object };
  call: Call;
  traces: StoredTrace[];
  /** The server's other tools, which the View may call. */
  otherTools?: Tool[];
  /** By default, the `spec` profile. */
  host?: Profile;
}

/** Judges Traces that were played earlier. A rule that needs a scenario which is not among them is `unknown`. */
export async function judge(played: Played, selectors: string[] = []): Promise<Result[]> {
  const { tool, call, traces, otherTools = [], host = SPEC_PROFILE } = played;
  const discovery = discoveryOf(played);
  const lookup = findView(discovery, tool);
  if (!lookup.view) throw new Error(lookup.problem);

  const byName = new Map(traces.map((trace) => [trace.scenario, migrated(trace)]));
  // The Trace of the plain scenario holds the tool's call too.
  const named = (name: string): Trace | undefined =>
    byName.get(name) ?? (name === TOOL_CALL.name ? byName.get("plain") : undefined);
  const input: Input = {
    tool: tool.name,
    source: "arguments",
    origin: "synthesized",
    timing: "synthesized",
    deltas: call.deltas.length,
  };
  const report = await judgeRun(
    {
      server: { tools: [tool, ...otherTools], standIn: false },
      discovery,
      hosts: [host],
      tools: [{ tool, calls: [{ call, input }] }],
    },
    {
      rules: selectRules(selectors),
      playerOf: () => async (scenario) => named(scenario.name) ?? notPlayed(scenario),
    },
  );
  if (report.aborted !== undefined) throw new Error(report.aborted);
  return withoutTraces(report).results;
}

function discoveryOf({ tool, view }: Played): Trace {
  const uri = resourceUriOf(tool);
  const contents = [{ uri, mimeType: RESOURCE_MIME_TYPE, text: view.html, _meta: { ui: view.meta } }];
  const recorder = new Recorder("discovery");
  const request = { id: 1, method: "resources/read", params: { uri } };
  recorder.record({ kind: "message", from: "host", to: "server", message: request });
  recorder.record({ kind: "message", from: "server", to: "host", message: { id: 1, result: { contents } } });
  return recorder.trace;
}
