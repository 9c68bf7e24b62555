import { replyTo, teardownOf, type MessageEvent } from "../../trace/queries";
import type { Trace } from "../../trace/trace";
import { MissingEvidence } from "../verdict";

export function teardownIn(trace: Trace): MessageEvent {
  const request = teardownOf(trace);
  if (request) return request;
  throw new MissingEvidence({ message: `The Trace of "${trace.scenario}" has no ui/resource-teardown.` });
}

export function teardownReplyIn(trace: Trace): MessageEvent {
  const reply = replyTo(trace, teardownIn(trace));
  if (reply) return reply;
  throw new MissingEvidence({
    message: "The View never replies to teardown. Fix that first: the rule teardown/responds says how.",
    reportedBy: "teardown/responds",
  });
}
