import type { Tool } from "@modelcontextprotocol/client";
import { RESOURCE_MIME_TYPE } from "@modelcontextprotocol/ext-apps/app-bridge";
import { SPEC_PROFILE, traitsOf, type Profile } from "../profiles/profile";
import type { Call } from "../recording/recording";
import { selectRules } from "../rules/catalogue";
import { Judge } from "../rules/judge";
import { buildSuite, preparePartials } from "../scenarios/suite";
import { Recorder } from "../trace/recorder";
import type { Trace } from "../trace/trace";
import { findView, resourceUriOf } from "../trace/view-resource";
import type { Result } from "./report";

/** One call of a tool, and the Traces of the scenarios that it was played in. */
export interface Played {
  tool: Tool;
  /** The View, and its `_meta.ui`. */
  view: { html: string; meta?: object };
  call: Call;
  traces: Trace[];
  /** The server's other tools, which the View may call. */
  otherTools?: Tool[];
  /** By default, the spec. */
  host?: Profile;
}

/** Judges Traces that were played earlier. A rule that needs a scenario which is not among them is `unknown`. */
export async function judge(played: Played, selectors: string[] = []): Promise<Result[]> {
  const { tool, call, traces, otherTools = [], host = SPEC_PROFILE } = played;
  const traits = traitsOf(host);
  const discovery = discoveryOf(played);
  const lookup = findView(discovery, tool);
  if (!lookup.view) throw new Error(lookup.problem);
  const partials = await preparePartials(call);
  const named = (name: string): Trace => traces.find(({ scenario }) => scenario === name) ?? missing(name);

  const bench = new Judge({
    tool,
    arguments: partials.written,
    server: { tools: [tool, ...otherTools], standIn: false },
    host: traits,
    discovery,
    suite: buildSuite(partials, lookup.view, traits),
    traceOf: async ({ name }) => named(name),
    played: () => traces,
    read: async () => named("read"),
  });
  const results: Result[] = [];
  for (const rule of selectRules(selectors)) {
    const { outcome, findings: found } = await bench.verdictOn(rule);
    const findings = found.map(({ message, scenario, event }) => ({ message, scenario, event }));
    results.push({ rule: rule.id, tool: tool.name, host: host.id, level: rule.level, outcome, findings });
  }
  return results;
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

function missing(scenario: string): Trace {
  const recorder = new Recorder(scenario);
  recorder.record({
    kind: "halt",
    cause: "skipped",
    text: `There is no Trace of the scenario "${scenario}".`,
  });
  return recorder.trace;
}
