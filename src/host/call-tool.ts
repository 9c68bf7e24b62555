import { SdkErrorCode } from "@modelcontextprotocol/client";
import { missing, standIn } from "../trace/departure";
import { eventsOf } from "../trace/queries";
import type { Recorder } from "../trace/recorder";
import { messageOf } from "../values/error-message";
import { excerpt } from "../values/excerpt";
import { dig, numberAt } from "../values/json";
import { errorTextOf, type CallOutcome } from "./call-state";
import type { Gate } from "./gate";
import type { Subject } from "./subject";

export const CUT_OFF = missing(
  "result",
  "The recorded stream was cut off, so the tool was never called. Give a whole recording, or --args.",
);
const ADVICE =
  "If the arguments are at fault, give others with --args. If the tool needs a backend or a key, provide that, or give a result with --result.";
const SLOW_ADVICE = "If the tool needs longer, raise --call-timeout. Or give a result with --result.";

interface Options {
  signal?: AbortSignal;
  /** If the tool fails and has an output schema, give the View a result that is made up from that schema. */
  invents?: boolean;
}

/**
 * Calls the tool on the model's behalf, unless the user gave a result. A failure is recorded in the Trace.
 */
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
  async function failed(
    outcome: CallOutcome,
    what: string,
    text: string,
    advice = ADVICE,
  ): Promise<CallOutcome> {
    const said = `${what} "${excerpt(text.replace(/\s+/g, " "), 300)}".`;
    const schema = invents && !given && tool.outputSchema;
    const departure = schema
      ? standIn(
          "real-result",
          `${said} The View is judged on a result that Viewlab invented from the outputSchema. ${advice}`,
        )
      : missing("result", `${said} ${advice}`);
    recorder.record({ ...departure, ofCall: true });
    return schema
      ? { result: (await import("../recording/sample-arguments")).sampleResult(schema) }
      : outcome;
  }
  try {
    const result =
      given ?? (await gate.callAsModel({ name: tool.name, arguments: call.arguments }, recorder, { signal }));
    if (!result.isError) return { result };
    return await failed({ result }, "The tool answered with the error", errorTextOf(result));
  } catch (error) {
    // Either the gate refused the call and has recorded why, or the user stopped the call.
    if (lacksResult() || signal?.aborted) return {};
    const limitMs = dig(error, "code") === SdkErrorCode.RequestTimeout && numberAt(error, "data", "timeout");
    const failure = limitMs ? `No answer in ${limitMs / 1000} s` : messageOf(error);
    return failed({ failure }, "The tool call failed:", failure, limitMs ? SLOW_ADVICE : ADVICE);
  }
}
