import type { JsonObject } from "../values/json";
import { refuseOversizedArguments } from "./limits";
import { SYNTHESIZED, synthesizeDeltas } from "./pace";
import type { Call, Recording } from "./recording";

/** The stream that a model might have written for these arguments. */
export function synthesizeRecording(toolName: string, toolArguments: JsonObject): Recording {
  const json = JSON.stringify(toolArguments);
  refuseOversizedArguments(json);
  const deltas = synthesizeDeltas(json, "tokens");
  const call: Call = { name: toolName, deltas, complete: true, arguments: toolArguments };
  return { version: 1, ...SYNTHESIZED, calls: [call] };
}
