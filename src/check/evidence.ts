import type { Server } from "../host/server";
import type { Traits } from "../profiles/traits";
import type { Evidence } from "../rules/rule";
import { buildSuite, type Partials, type Suite } from "../scenarios/suite";
import type { Trace } from "../trace/trace";
import type { PlannedTool } from "./plan";
import type { Runs } from "./runs";

/** What the rules may know of one call under one host. */
export function gatherEvidence(
  server: Server,
  { tool, view }: PlannedTool,
  partials: Partials,
  host: Traits,
  runs: Runs,
): Evidence {
  const suite = view && buildSuite(partials, view, host);
  const played = new Set<Trace>();
  return {
    tool,
    host,
    arguments: partials.written,
    server: { ...server.facts, tools: server.tools },
    discovery: server.discovery,
    get suite(): Suite {
      if (!suite) throw new Error(`There is no View of ${tool.name} to mount.`);
      return suite;
    },
    async traceOf(scenario) {
      // It makes the calls that need consent, and the others replay them.
      if (suite) await runs.of(suite.plain);
      const { trace } = await runs.of(scenario);
      played.add(trace);
      return trace;
    },
    played: () => [...played],
    read: (uri) => server.traceRead(uri),
  };
}
