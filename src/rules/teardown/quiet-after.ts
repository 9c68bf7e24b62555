import { AFTER_TEARDOWN_MS } from "../../scenarios/suite";
import { between, describeRequest, isRequest } from "../../trace/queries";
import type { TraceEvent } from "../../trace/trace";
import { excerpt } from "../../values/excerpt";
import { withoutTeardown } from "../host-limits";
import type { Rule } from "../rule";
import { fail, pass } from "../verdict";
import { teardownReplyIn } from "./exchange";

export const quietAfter: Rule = {
  id: "teardown/quiet-after",
  level: "warning",
  summary: "No request or network traffic follows the reply to teardown.",
  needs: ["code", "result", "answers"],
  aboutMessages: true,
  notUnder: withoutTeardown,
  async judge({ suite, traceOf }) {
    const trace = await traceOf(suite.plain);
    const reply = teardownReplyIn(trace);

    const traffic = between(trace, reply).events.filter(describeTraffic);
    const [first] = traffic;
    if (!first) return pass();
    const message =
      `It keeps going after its reply to teardown: ${describeTraffic(first)} ${first.viewMs - reply.viewMs} ms later, ` +
      `and ${traffic.length} in all within ${AFTER_TEARDOWN_MS / 1000} s. Stop timers and polling before you reply.`;
    return fail({ message, trace, event: first });
  },
};

function describeTraffic(event: TraceEvent): string | undefined {
  if (event.kind === "request") return `${event.method} ${excerpt(event.url)}`;
  if (event.kind !== "message" || event.from !== "view" || !isRequest(event)) return undefined;
  return describeRequest(event);
}
