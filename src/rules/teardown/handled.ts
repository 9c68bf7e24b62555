import { replyTo, teardownOf } from "../../trace/queries";
import { dig } from "../../values/json";
import { withoutTeardown } from "../host-limits";
import type { Rule } from "../rule";
import { failAt, pass, unknown } from "../verdict";

const METHOD_NOT_FOUND = -32601;

export const handled: Rule = {
  id: "teardown/handled",
  level: "note",
  summary: "The View has a handler for teardown.",
  needs: "runs",
  notUnder: withoutTeardown,
  async judge({ suite, traceOf }) {
    const trace = await traceOf(suite.plain);
    const request = teardownOf(trace);
    const reply = request && replyTo(trace, request);
    if (!reply) return request ? unknown("It never replies to teardown: see teardown/responds.") : pass();
    if (dig(reply.message, "error", "code") !== METHOD_NOT_FOUND) return pass();
    return failAt(
      trace,
      reply,
      'It answers teardown with "method not found". That is fine if it has nothing to stop or save; otherwise set app.onteardown.',
      [],
    );
  },
};
