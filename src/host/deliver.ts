import type { Recorder } from "../trace/recorder";
import { CUT_OFF, type CallOutcome } from "./call-tool";
import type { Mount } from "./mount";
import type { Subject } from "./subject";

/** Sends the complete arguments, or cancels a call whose stream was cut off. */
export async function deliverInput(
  mount: Mount,
  { call, madeUpArguments }: Subject,
  recorder: Recorder,
): Promise<void> {
  if (madeUpArguments) recorder.record(madeUpArguments);
  if (call.arguments) return mount.sendInput(call.arguments);
  recorder.record(CUT_OFF);
  return mount.cancel("The model's stream was cut off.");
}

export async function deliverOutcome(mount: Mount, { result, failure }: CallOutcome): Promise<void> {
  if (failure !== undefined) return mount.cancel(failure);
  if (result) return mount.bridge.sendToolResult(result);
}
