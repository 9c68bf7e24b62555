import { between, describeRequest, replyTo, requestsOf, sentBy } from "../../trace/queries";
import type { Rule } from "../rule";
import { fail, pass } from "../verdict";

export const noEarlyRequests: Rule = {
  id: "handshake/no-early-requests",
  level: "warning",
  summary: "The View asks for nothing before the host has answered ui/initialize.",
  needs: [],
  aboutMessages: true,
  async judge({ suite, attempt }) {
    const trace = await attempt(suite.handshake);
    const [initialize] = sentBy(trace, "view", "ui/initialize");
    const [event] = initialize ? requestsOf(between(trace, undefined, replyTo(trace, initialize))) : [];
    if (!event) return pass();
    const message = `It sends ${describeRequest(event)} before the reply to ui/initialize, and hosts may drop that. Await app.connect() first.`;
    return fail({ message, trace, event });
  },
};
