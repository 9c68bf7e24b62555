import type { CallToolResult } from "@modelcontextprotocol/client";
import type { PlannedCall, PlannedTool } from "../../check/plan";
import type { Server } from "../../host/server";
import { isReadOnly } from "../../trace/tools";

/**
 * Remembers the results of one server's calls that may have had side effects, so that they can be reused. Only Replay
 * and new input repeat such a call.
 */
export class SideEffects {
  readonly #server: Server;
  readonly #results = new Map<string, CallToolResult>();

  constructor(server: Server) {
    this.#server = server;
  }

  arePossibleFor({ tool, result }: PlannedCall): boolean {
    return !result && !this.#server.inPage && !isReadOnly(tool);
  }

  keep(planned: PlannedCall, result: CallToolResult): void {
    if (this.arePossibleFor(planned)) this.#results.set(keyOf(planned), result);
  }

  /** The same call with its earlier result, if it has been made. */
  reused(planned: PlannedCall): PlannedCall {
    return { ...planned, result: planned.result ?? this.#results.get(keyOf(planned)) };
  }

  reusedIn(tools: PlannedTool[]): PlannedTool[] {
    return tools.map((planned) => ({ ...planned, calls: planned.calls.map((call) => this.reused(call)) }));
  }
}

function keyOf({ tool, call }: PlannedCall): string {
  return JSON.stringify([tool.name, call.arguments]);
}
