import { shippedRecordingOf } from "../../targets/target";
import { choicesBehind } from "../state/planning";
import type { Playground } from "../state/playground.svelte";
import { hasInput, type SharedSetup } from "../state/setup";

/**
 * The set-up with everything that `viewlab open` supplied filled in, because a link or a CI command cannot ask the
 * running command for it.
 */
export function sharedSetupOf({ setup, job, chosenCall }: Playground): SharedSetup | undefined {
  const { version, source: own, choices, host = {}, pace } = setup;
  if (!own || !job || !chosenCall) return undefined;
  const { target } = job;
  const inPage = target.kind === "example" || target.kind === "html" ? target : undefined;
  const source = own.kind === "command" ? inPage : own;
  const input = choicesBehind(chosenCall);
  // An example's built-in recording is available everywhere, so it need not be included.
  if (!hasInput(choices) && shippedRecordingOf(job)) delete input.recording;
  const needsTool = hasInput(input) && source?.kind !== "html";
  const tool = choices.tool ?? job.choices.tool ?? (needsTool ? chosenCall.tool.name : undefined);
  return { version, source, choices: { ...input, tool }, host, pace };
}
