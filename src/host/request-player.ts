import type { ServerScenario } from "../scenarios/scenario";
import { Recorder } from "../trace/recorder";
import type { Trace } from "../trace/trace";
import { callTool } from "./call-tool";
import type { Gate } from "./gate";
import type { Caller } from "./permissions";
import type { Ask } from "./server";
import type { Subject } from "./subject";

/** Plays a request to the server, for which no View is mounted. */
export async function playRequest(
  { name, request }: ServerScenario,
  subject: Omit<Subject, "view">,
  gate: Gate,
): Promise<Trace> {
  const recorder = new Recorder(name);
  if (request === "call") await callTool(gate, subject, recorder);
  else {
    const caller: Caller = { role: "model", reach: "read-only", recorder, replayable: new Set() };
    const read: Ask<unknown> = (client, options) =>
      client.readResource({ uri: request.read }, { ...options, cacheMode: "bypass" });
    // The Trace holds the error, if there is one.
    await Promise.allSettled([gate.read(`link ${request.read}`, caller, read)]);
  }
  return recorder.close();
}
