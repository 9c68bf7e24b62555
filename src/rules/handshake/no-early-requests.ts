import { between, describeRequest, replyTo, requestsOf, sentBy } from "../../trace/queries";
import type { Rule } from "../rule";
import { failAt, pass } from "../verdict";

export const noEarlyRequests: Rule = {
  id: "handshake/no-early-requests",
  level: "warning",
  summary: "The View asks for nothing before the host has answered ui/initialize.",
  needs: "runs",
  async judge({ suite, traceOf }) {
    const trace = await traceOf(suite.handshake);
    const [initialize] = sentBy(trace, "view", "ui/initialize");
    const [early] = initialize ? requestsOf(between(trace, undefined, replyTo(trace, initialize))) : [];
    if (!early) return pass();
    return failAt(
      trace,
      early,
      `It sends ${describeRequest(early)} before the reply to ui/initialize, and hosts may drop that. Await app.connect() first.`,
      [],
    );
  },
};
