import type { Tool } from "@modelcontextprotocol/client";
import { errorTextOf } from "../../host/call-state";
import { Gate } from "../../host/gate";
import type { Server } from "../../host/server";
import { Recorder } from "../../trace/recorder";
import { isReadOnly } from "../../trace/tools";
import { messageOf } from "../../values/error-message";
import type { JsonObject } from "../../values/json";

/** Gives the error with which a tool answers these arguments, if it does. */
export type TrialCall = (given: JsonObject) => Promise<string | undefined>;

/** A tool may want more than its input schema says. Only one that runs in the page can be asked at each edit. */
export function trialCallOf(server: Server, tool: Tool): TrialCall | undefined {
  if (!server.inPage || server.facts.standIn || !isReadOnly(tool)) return undefined;
  const gate = new Gate(server, async () => false, { replay: false });
  return (given) =>
    gate
      .callAsModel({ name: tool.name, arguments: given }, new Recorder("trial"))
      .then((result) => (result.isError ? errorTextOf(result) : undefined), messageOf);
}
