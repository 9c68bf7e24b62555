import type { CallToolResult } from "@modelcontextprotocol/client";
import { missing, standIn } from "../trace/departure";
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

interface Options {
  signal?: AbortSignal;
  /** If the tool fails, the View gets a result that is made from its output schema, where it has one. */
  invents?: boolean;
}

/** Calls the tool on the model's behalf, unless the user gave its result. The Trace says if that did not succeed. */
export async function callTool(
  gate: Gate,
  { tool, call, result: given }: Omit<Subject, "view">,
  recorder: Recorder,
  { signal, invents }: Options = {},
): Promise<CallOutcome> {
  const lacksResult = (): boolean =>
    eventsOf(recorder.trace, "departure").some(({ affects }) => affects.includes("result"));
  if (!call.arguments) {
    if (!lacksResult()) recorder.record(CUT_OFF);
    return {};
  }
  async function failed(outcome: CallOutcome, what: string, text: string): Promise<CallOutcome> {
    const said = `${what} "${excerpt(text.replace(/\s+/g, " "), 300)}".`;
    const schema = invents && !given && tool.outputSchema;
    const departure = schema
      ? standIn(
          "real-result",
          `${said} The View is judged on a result that Viewlab invented from the outputSchema. ${ADVICE}`,
        )
      : missing("result", `${said} ${ADVICE}`);
    recorder.record({ ...departure, ofCall: true });
    return schema
      ? { result: (await import("../recording/sample-arguments")).sampleResult(schema) }
      : outcome;
  }
  try {
    const result =
      given ?? (await gate.callAsModel({ name: tool.name, arguments: call.arguments }, recorder, { signal }));
    if (!result.isError) return { result };
    const text = result.content.map((block) => (block.type === "text" ? block.text : "")).join(" ");
    return await failed({ result }, "The tool answered with the error", text);
  } catch (error) {
    // The gate has refused it, and said why, or the user has stopped it.
    if (lacksResult() || signal?.aborted) return {};
    return failed({ failure: messageOf(error) }, "The tool call failed:", messageOf(error));
  }
}
