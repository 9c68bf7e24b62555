import type { CallToolResult } from "@modelcontextprotocol/client";
import { excerpt, messageOf } from "../recording/json";
import { eventsOf } from "../trace/queries";
import type { Recorder } from "../trace/recorder";
import type { Mount } from "./mount";
import type { Subject } from "./subject";

/** Sends the complete arguments, or cancels a call whose stream was cut off. */
export async function deliverInput(
  mount: Mount,
  { call, argumentsCaveat }: Subject,
  recorder: Recorder,
): Promise<void> {
  if (argumentsCaveat) recorder.record(argumentsCaveat);
  if (call.arguments) return mount.sendInput(call.arguments);
  recorder.caveat("no-result", "The recorded stream was cut off, so the tool was never called.");
  return mount.bridge.sendToolCancelled({ reason: "The model's stream was cut off." });
}

/** Calls the tool and sends what comes of it, unless the call has been cancelled meanwhile. */
export async function deliverResult(
  mount: Mount,
  subject: Subject,
  recorder: Recorder,
  cancelled?: AbortSignal,
): Promise<void> {
  if (!subject.call.arguments) return;
  let result: CallToolResult;
  try {
    result = subject.result ?? (await mount.callTool(subject.call.arguments));
  } catch (error) {
    const refusedByUs = eventsOf(recorder.trace, "caveat").some(({ cause }) => cause === "no-result");
    if (refusedByUs || cancelled?.aborted) return;
    recorder.caveat("no-result", `The tool call failed: ${excerpt(messageOf(error), 300)}`);
    return mount.bridge.sendToolCancelled({ reason: messageOf(error) });
  }
  if (cancelled?.aborted) return;
  if (result.isError) {
    const text = result.content.map((block) => (block.type === "text" ? block.text : "")).join(" ");
    recorder.caveat(
      "no-result",
      `The tool answered with the error "${excerpt(text, 300)}". Try other --args.`,
    );
  }
  return mount.bridge.sendToolResult(result);
}
