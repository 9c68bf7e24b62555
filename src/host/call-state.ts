import type { CallToolResult } from "@modelcontextprotocol/client";

/** What came of calling the tool. With neither field, the call was not made. */
export interface CallOutcome {
  result?: CallToolResult;
  failure?: string;
}

/** What has become of a tool call. It outlives the View, so that a later mount can show the same call. */
export type CallState =
  /** The model is still writing the arguments. */
  | { is: "streaming" }
  /** The host is waiting for the user's consent, or for the server. */
  | { is: "running"; outcome: Promise<CallOutcome> }
  | { is: "done"; result: CallToolResult }
  /** The tool has answered with an error `result`, or the request has failed. */
  | { is: "failed"; cause: string; result?: CallToolResult }
  /** The user did not consent, so the tool was not called. */
  | { is: "refused" }
  | { is: "cancelled"; reason: string; afterInput: boolean };

export function stateAfter({ result, failure }: CallOutcome): CallState {
  if (failure !== undefined) return { is: "failed", cause: failure };
  if (!result) return { is: "refused" };
  return result.isError ? { is: "failed", cause: errorTextOf(result), result } : { is: "done", result };
}

/** The reverse of `stateAfter`. */
export function outcomeOf(call: CallState): CallOutcome | Promise<CallOutcome> {
  if (call.is === "running") return call.outcome;
  const result = resultOf(call);
  return call.is === "failed" && !result ? { failure: call.cause } : { result };
}

export function resultOf(call: CallState): CallToolResult | undefined {
  return "result" in call ? call.result : undefined;
}

export function isOver(call: CallState): call is Exclude<CallState, { is: "streaming" | "running" }> {
  return call.is !== "streaming" && call.is !== "running";
}

export function errorTextOf({ content }: CallToolResult): string {
  return content.flatMap((block) => (block.type === "text" ? block.text : [])).join("\n");
}
