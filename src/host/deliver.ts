import type { CallToolResult } from "@modelcontextprotocol/client";
import { eventsOf } from "../trace/queries";
import type { Recorder } from "../trace/recorder";
import { messageOf } from "../values/error-message";
import { excerpt } from "../values/excerpt";
import type { Mount } from "./mount";
import type { Subject } from "./subject";

/** What came of calling the tool. With neither field, the call was not made. */
export interface CallOutcome {
  result?: CallToolResult;
  failure?: string;
}

/** Sends the complete arguments, or cancels a call whose stream was cut off. */
export async function deliverInput(
  mount: Mount,
  { call, argumentsCaveat }: Subject,
  recorder: Recorder,
): Promise<void> {
  if (argumentsCaveat) recorder.record(argumentsCaveat);
  if (call.arguments) return mount.sendInput(call.arguments);
  recorder.caveat("no-result", "The recorded stream was cut off, so the tool was never called.");
  return mount.cancel("The model's stream was cut off.");
}

export async function callTool(mount: Mount, subject: Subject, recorder: Recorder): Promise<CallOutcome> {
  if (!subject.call.arguments) return {};
  try {
    return { result: subject.result ?? (await mount.callTool(subject.call.arguments)) };
  } catch (error) {
    const refusedByUs = eventsOf(recorder.trace, "caveat").some(({ cause }) => cause === "no-result");
    return refusedByUs ? {} : { failure: messageOf(error) };
  }
}

export async function deliverOutcome(
  mount: Mount,
  { result, failure }: CallOutcome,
  recorder: Recorder,
): Promise<void> {
  if (failure !== undefined) {
    recorder.caveat("no-result", `The tool call failed: ${excerpt(failure, 300)}`);
    return mount.cancel(failure);
  }
  if (result?.isError) {
    const text = result.content.map((block) => (block.type === "text" ? block.text : "")).join(" ");
    recorder.caveat(
      "no-result",
      `The tool answered with the error "${excerpt(text, 300)}". Try other --args.`,
    );
  }
  if (result) return mount.bridge.sendToolResult(result);
}
