import { UNKNOWN_METHOD } from "../../scenarios/scenario";
import { replyTo, sentBy } from "../../trace/queries";
import { excerpt } from "../../values/excerpt";
import { stringAt } from "../../values/json";
import type { Rule } from "../rule";
import { failIfAny, unknown, type Fault } from "../verdict";

const ADVICE_BY_METHOD = {
  ping: "Answer it with an empty result.",
  [UNKNOWN_METHOD]: "Answer it with the error -32601, so that the host need not wait.",
  "tools/list": "It declares the tools capability: register a tool, or leave the capability out.",
};

export const answersRequests: Rule = {
  id: "protocol/answers-requests",
  level: "warning",
  summary: "Every request from the host gets a reply, and declared tools can be listed.",
  needs: [],
  aboutMessages: true,
  async judge({ suite, traceOf }) {
    const trace = await traceOf(suite.clicks);
    if (sentBy(trace, "host", "ping").length === 0) return unknown('The Trace of "clicks" has no ping.');
    const faults = Object.entries(ADVICE_BY_METHOD).flatMap(([method, advice]): Fault | [] => {
      const request = sentBy(trace, "host", method).find(({ to }) => to === "view");
      if (!request) return [];
      const reply = replyTo(trace, request);
      const error = method === "tools/list" && stringAt(reply?.message, "error", "message");
      if (reply && !error) return [];
      const asked = method === UNKNOWN_METHOD ? "A request for a method that it does not know" : method;
      const message = `${asked} gets ${error ? `the error "${excerpt(error)}"` : "no reply"} from the View. ${advice}`;
      return { message, trace, event: request };
    });
    return failIfAny(faults);
  },
};
