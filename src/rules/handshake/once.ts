import {
  between,
  describeRequest,
  isRequest,
  methodOf,
  replyTo,
  requestsOf,
  sentBy,
  type MessageEvent,
} from "../../trace/queries";
import type { Trace } from "../../trace/trace";
import { excerpt } from "../../values/excerpt";
import { dig } from "../../values/json";
import { attempts, basicScenarios } from "../evidence";
import type { Rule } from "../rule";
import { fail, pass, type Fault } from "../verdict";

const ADVICE =
  "Make one App for each load, and close it before you make another; React's StrictMode runs effects twice.";

export const once: Rule = {
  id: "handshake/once",
  level: "error",
  summary: "There is one handshake, each request has its own id, and each gets one reply.",
  needs: [],
  aboutMessages: true,
  async judge(evidence) {
    const faults = (await attempts(evidence, basicScenarios(evidence))).flatMap((trace) => [
      secondHandshake(trace),
      collision(trace),
      secondReply(trace),
    ]);
    const first = faults.find(Boolean);
    return first ? fail(first) : pass();
  },
};

function secondHandshake(trace: Trace): Fault | undefined {
  const second = ["ui/initialize", "ui/notifications/initialized"]
    .map((method) => sentBy(trace, "view", method)[1])
    .find(Boolean);
  return (
    second && { message: `It sends ${methodOf(second)} twice in one load. ${ADVICE}`, trace, event: second }
  );
}

/**
 * Finds two open requests with the same id. Viewlab replies instantly and a real host does not, so two requests
 * at the same moment count as overlapping even if the first has been answered.
 */
function collision(trace: Trace): Fault | undefined {
  const open = new Map<unknown, MessageEvent>();
  for (const event of requestsOf(trace)) {
    const id = dig(event.message, "id");
    const earlier = open.get(id);
    open.set(id, event);
    const reply = earlier && replyTo(trace, earlier);
    if (!earlier || (reply && reply.index < event.index && earlier.viewMs < event.viewMs)) continue;
    const message = `It gives ${describeRequest(earlier)} and ${describeRequest(event)} the same id, ${excerpt(id)}, so their replies get mixed up. Give each request a new id, such as from a counter.`;
    return { message, trace, event };
  }
  return undefined;
}

function secondReply(trace: Trace): Fault | undefined {
  for (const request of sentBy(trace, "host").filter((event) => event.to === "view" && isRequest(event))) {
    const first = replyTo(trace, request);
    const second = first && replyTo(between(trace, first), request);
    if (second)
      return { message: `It replies twice to ${methodOf(request)}. ${ADVICE}`, trace, event: second };
  }
  return undefined;
}
