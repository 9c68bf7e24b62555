import type { Tool } from "@modelcontextprotocol/client";
import { errorTextOf } from "../../host/call-state";
import { Gate } from "../../host/gate";
import type { Server } from "../../host/server";
import { Recorder } from "../../trace/recorder";
import { isReadOnly } from "../../trace/tools";
import { messageOf } from "../../values/error-message";
import type { JsonObject } from "../../values/json";

/** Calls a tool with these arguments, and returns its error message if there is one. */
export type TrialCall = (given: JsonObject) => Promise<string | undefined>;

/**
 * A tool may demand more than its input schema says, so the editor tries it after each edit. That is done only for a
 * read-only tool whose server runs in the page.
 */
export function trialCallOf(server: Server, tool: Tool): TrialCall | undefined {
  if (!server.inPage || server.facts.standIn || !isReadOnly(tool)) return undefined;
  const gate = new Gate(server, async () => false, { replay: false });
  return (given) =>
    gate
      .callAsModel({ name: tool.name, arguments: given }, new Recorder("trial"))
      .then((result) => (result.isError ? errorTextOf(result) : undefined), messageOf);
}
