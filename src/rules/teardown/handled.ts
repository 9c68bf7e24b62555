import { dig } from "../../values/json";
import { withoutTeardown } from "../host-limits";
import type { Rule } from "../rule";
import { fail, pass } from "../verdict";
import { teardownReplyIn } from "./exchange";

const METHOD_NOT_FOUND = -32601;

export const handled: Rule = {
  id: "teardown/handled",
  level: "note",
  summary: "The View has a handler for teardown.",
  needs: [],
  aboutMessages: true,
  notUnder: withoutTeardown,
  async judge({ suite, traceOf }) {
    const trace = await traceOf(suite.plain);
    const event = teardownReplyIn(trace);
    if (dig(event.message, "error", "code") !== METHOD_NOT_FOUND) return pass();
    const message =
      'It answers teardown with "method not found". That is fine if it has nothing to stop or save; otherwise set app.onteardown.';
    return fail({ message, trace, event });
  },
};
