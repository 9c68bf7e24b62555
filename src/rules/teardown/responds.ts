import { REPLY_WAIT_MS } from "../../scenarios/scenario";
import { between, eventsOf, partialsOf, replyTo, sentBy } from "../../trace/queries";
import type { Trace } from "../../trace/trace";
import { withoutTeardown } from "../host-limits";
import type { Rule } from "../rule";
import { fail, pass } from "../verdict";
import { teardownIn } from "./exchange";

export const responds: Rule = {
  id: "teardown/responds",
  level: "error",
  summary: "ui/resource-teardown gets a reply, whenever it comes.",
  needs: ["code", "answers"],
  aboutMessages: true,
  notUnder: withoutTeardown,
  async judge({ suite, host, traceOf }) {
    let slowestMs = 0;
    for (const scenario of [suite.plain, ...(host.partials ? [suite.shapes] : []), suite.handshake]) {
      const trace = await traceOf(scenario);
      const request = teardownIn(trace);
      const reply = replyTo(trace, request);
      if (reply) {
        slowestMs = Math.max(slowestMs, reply.viewMs - request.viewMs);
        continue;
      }
      const message =
        `ui/resource-teardown, sent ${moment(trace)}, gets no reply in ${REPLY_WAIT_MS / 1000} s, so a host that waits for it cannot close the View. ` +
        "Answer it in every state, with an empty result once any saving is done.";
      const event = eventsOf(between(trace, request), "error")[0] ?? request;
      // A call that Viewlab withheld after the request may be what the View waits for.
      return fail({ message, trace, event, shownBy: trace.events.at(-1) });
    }
    return pass(`The slowest reply took ${slowestMs} ms.`);
  },
};

function moment(trace: Trace): string {
  if (sentBy(trace, "host", "ui/notifications/tool-input").length > 0) return "after the call";
  return partialsOf(trace).length > 0 ? "in mid-stream" : "right after the handshake";
}
