import { AFTER_TEARDOWN_MS } from "../../scenarios/suite";
import { between, describeRequest, isRequest, replyTo, teardownOf } from "../../trace/queries";
import type { TraceEvent } from "../../trace/trace";
import { excerpt } from "../../values/excerpt";
import { withoutTeardown } from "../host-limits";
import type { Rule } from "../rule";
import { failAt, pass, unknown } from "../verdict";

export const quietAfter: Rule = {
  id: "teardown/quiet-after",
  level: "warning",
  summary: "No request or network traffic follows the reply to teardown.",
  needs: "result",
  notUnder: withoutTeardown,
  async judge({ suite, traceOf }) {
    const trace = await traceOf(suite.plain);
    const request = teardownOf(trace);
    if (!request) return pass();
    const reply = replyTo(trace, request);
    if (!reply) return unknown("It never replies to teardown: see teardown/responds.");

    const traffic = between(trace, reply).events.filter(describeTraffic);
    const [first] = traffic;
    if (!first) return pass();
    const message =
      `It keeps going after its reply to teardown: ${describeTraffic(first)} ${first.viewMs - reply.viewMs} ms later, ` +
      `and ${traffic.length} in all within ${AFTER_TEARDOWN_MS / 1000} s. Stop timers and polling before you reply.`;
    return failAt(trace, first, message, ["withheld"]);
  },
};

function describeTraffic(event: TraceEvent): string | undefined {
  if (event.kind === "request") return `${event.method} ${excerpt(event.url)}`;
  if (event.kind !== "message" || event.from !== "view" || !isRequest(event)) return undefined;
  return describeRequest(event);
}
