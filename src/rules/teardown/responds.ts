import { REPLY_WAIT_MS } from "../../scenarios/scenario";
import { haltOf, partialsOf, replyTo, sentBy, teardownOf } from "../../trace/queries";
import type { Trace } from "../../trace/trace";
import { tracesOf } from "../evidence";
import { withoutTeardown } from "../host-limits";
import type { Rule } from "../rule";
import { failAt, pass } from "../verdict";

export const responds: Rule = {
  id: "teardown/responds",
  level: "error",
  summary: "ui/resource-teardown gets a reply, whenever it comes.",
  needs: "runs",
  notUnder: withoutTeardown,
  async judge(evidence) {
    const { suite } = evidence;
    let slowestMs = 0;
    for (const trace of await tracesOf(evidence, [suite.plain, suite.shapes, suite.handshake])) {
      const request = teardownOf(trace);
      if (!request || haltOf(trace)) continue;
      const reply = replyTo(trace, request);
      if (reply) {
        slowestMs = Math.max(slowestMs, reply.viewMs - request.viewMs);
        continue;
      }
      const message =
        `ui/resource-teardown, sent ${moment(trace)}, gets no reply in ${REPLY_WAIT_MS / 1000} s. ` +
        "Answer it in every state, with an empty result once any saving is done.";
      // Judged at the end, as a call that we withheld meanwhile may be what it waits for.
      const { outcome, findings } = failAt(trace, undefined, message, ["withheld", "network"]);
      return { outcome, findings: findings.map((finding) => ({ ...finding, event: request.index })) };
    }
    return pass(`The slowest reply took ${slowestMs} ms.`);
  },
};

function moment(trace: Trace): string {
  if (sentBy(trace, "host", "ui/notifications/tool-input").length > 0) return "after the call";
  return partialsOf(trace).length > 0 ? "in mid-stream" : "right after the handshake";
}
