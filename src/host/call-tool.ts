import type { CallToolResult } from "@modelcontextprotocol/client";
import { missing } from "../trace/departure";
import { eventsOf } from "../trace/queries";
import type { Recorder } from "../trace/recorder";
import { messageOf } from "../values/error-message";
import { excerpt } from "../values/excerpt";
import type { Gate } from "./gate";
import type { Subject } from "./subject";

export const CUT_OFF = missing(
  "result",
  "The recorded stream was cut off, so the tool was never called. Give a whole recording, or --args.",
);
const ADVICE =
  "If the arguments are at fault, give others with --args. If the tool needs a backend or a key, provide that, or give a result with --result.";

/** What came of calling the tool. With neither field, the call was not made. */
export interface CallOutcome {
  result?: CallToolResult;
  failure?: string;
}

/** Calls the tool on the model's behalf, unless the user gave its result. The Trace says if that did not succeed. */
export async function callTool(
  gate: Gate,
  { tool, call, result: given }: Omit<Subject, "view">,
  recorder: Recorder,
  signal?: AbortSignal,
): Promise<CallOutcome> {
  const lacksResult = (): boolean =>
    eventsOf(recorder.trace, "departure").some(({ affects }) => affects.includes("result"));
  if (!call.arguments) {
    if (!lacksResult()) recorder.record(CUT_OFF);
    return {};
  }
  try {
    const result =
      given ?? (await gate.callAsModel({ name: tool.name, arguments: call.arguments }, recorder, { signal }));
    if (result.isError) {
      const text = result.content.map((block) => (block.type === "text" ? block.text : "")).join(" ");
      const said = excerpt(text.replace(/\s+/g, " "), 300);
      recorder.record(missing("result", `The tool answered with the error "${said}". ${ADVICE}`));
    }
    return { result };
  } catch (error) {
    // The gate has refused it, and said why, or the user has stopped it.
    if (lacksResult() || signal?.aborted) return {};
    const failure = messageOf(error);
    const said = excerpt(failure.replace(/\s+/g, " "), 300);
    recorder.record(missing("result", `The tool call failed: "${said}". ${ADVICE}`));
    return { failure };
  }
}
