import type { CallToolResult } from "@modelcontextprotocol/client";
import { CallToolResultSchema } from "@modelcontextprotocol/core";
import { TOOL_CALL } from "../../scenarios/scenario";
import { eventsOf, finalRound, paramsOf, replyTo, sentBy, type MessageEvent } from "../../trace/queries";
import { isVisibleTo } from "../../trace/tools";
import type { Trace } from "../../trace/trace";
import { dig } from "../../values/json";
import type { Evidence } from "../rule";
import { inapplicable, unknown, type Verdict } from "../verdict";

export interface ToolReply {
  trace: Trace;
  event: MessageEvent;
  result: CallToolResult;
}

/** Returns `inapplicable` if the result does not come from the user's server, since it then says nothing about it. */
export function withoutOwnResult({ server, resultSupplied }: Evidence): Verdict | undefined {
  if (server.standIn) return inapplicable("An HTML file has no server.");
  return resultSupplied ? inapplicable("The result was supplied, so the tool was not called.") : undefined;
}

/** The server's reply to the tool's call, as it was sent. The View may call the same tool later. */
export function replyToCall(trace: Trace, { tool }: Evidence): MessageEvent | undefined {
  const calls = sentBy(trace, "host", "tools/call").filter(
    (event) => event.to === "server" && dig(paramsOf(event), "name") === tool.name,
  );
  const call = finalRound(trace, calls);
  return call && replyTo(trace, call);
}

/** Judges the result of a call that succeeded. */
export async function judgeToolResult(
  evidence: Evidence,
  judge: (reply: ToolReply) => Verdict | Promise<Verdict>,
): Promise<Verdict> {
  const exemption = withoutOwnResult(evidence);
  if (exemption) return exemption;
  const trace = await evidence.traceOf(TOOL_CALL);
  const lack = eventsOf(trace, "departure").find(({ affects }) => affects.includes("result"));
  if (lack) return unknown(lack.text, "server/output-schema");
  const event = replyToCall(trace, evidence);
  const result = CallToolResultSchema.safeParse(dig(event?.message, "result")).data;
  if (!event || !result) return unknown("The Trace holds no result of the tool. Run the check again.");
  return judge({ trace, event, result });
}

/**
 * Like `judgeToolResult`, for rules about what the model gets. They do not apply to a tool that the model cannot
 * call.
 */
export const judgeModelResult: typeof judgeToolResult = async (evidence, judge) =>
  isVisibleTo("model", evidence.tool)
    ? judgeToolResult(evidence, judge)
    : inapplicable("The model cannot call this tool.");
