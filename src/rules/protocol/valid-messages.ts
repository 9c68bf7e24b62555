import { SIZE_CHANGED_METHOD } from "@modelcontextprotocol/ext-apps/app-bridge";
import {
  isAltered,
  isRequest,
  methodOf,
  paramsOf,
  replyTo,
  sentBy,
  type MessageEvent,
} from "../../trace/queries";
import type { Trace } from "../../trace/trace";
import { dig, isObject, stringAt, tryParse } from "../../values/json";
import { distinct } from "../../values/lists";
import { allTraces } from "../evidence";
import type { Rule } from "../rule";
import { schemaIssue } from "../schema-issue";
import { failAt, worst, type Verdict } from "../verdict";
import { envelopeOf, NOTIFICATIONS, REQUESTS, RESULTS, schemaOf } from "./schemas";

export const validMessages: Rule = {
  id: "protocol/valid-messages",
  level: "error",
  summary: "Every message from the View fits the SDK's schemas.",
  needs: "runs",
  last: true,
  async judge(evidence) {
    // What a View makes of data that we have broken is for the rule that broke it.
    const traces = (await allTraces(evidence)).filter((trace) => !isAltered(trace));
    const failures = traces.flatMap((trace) => [...invalidMessages(trace), ...invalidResults(trace)]);
    // One mistake shows with many values.
    return worst(distinct(failures, ({ findings }) => findings[0]?.message.replace(/[\d.]+/g, "0") ?? ""));
  },
};

function invalidMessages(trace: Trace): Verdict[] {
  return sentBy(trace, "view").flatMap((event) => {
    const issue = issueOf(event);
    const subject = methodOf(event) ?? "A message";
    return issue ? failAt(trace, event, `${subject} is invalid: ${issue}. Hosts drop or reject it.`, []) : [];
  });
}

function invalidResults(trace: Trace): Verdict[] {
  return sentBy(trace, "host").flatMap((request) => {
    const schema = request.to === "view" ? RESULTS.get(methodOf(request)) : undefined;
    const reply = schema && replyTo(trace, request);
    const result = dig(reply?.message, "result");
    const issue = schema && isObject(result) && schemaIssue(schema, result);
    return issue ? failAt(trace, reply, `Its result for ${methodOf(request)} is invalid: ${issue}.`, []) : [];
  });
}

function issueOf(event: MessageEvent): string | undefined {
  const { message } = event;
  if (typeof message === "string" && stringAt(tryParse(message), "jsonrpc")) {
    return "it is a JSON string, where postMessage should be given the object itself";
  }
  const method = methodOf(event);
  const known = REQUESTS.has(method) || NOTIFICATIONS.has(method);
  // Hosts ignore other traffic, such as that of developer tools.
  if (method === "ui/initialize" || (dig(message, "jsonrpc") === undefined && !known)) return undefined;

  if (REQUESTS.has(method) && !isRequest(event)) return "it is a request, and needs an id";
  if (NOTIFICATIONS.has(method) && isRequest(event)) return "it is a notification, and must have no id";
  const envelopeIssue = schemaIssue(envelopeOf(event), message);
  const schema = schemaOf(event);
  if (envelopeIssue || !schema) return envelopeIssue;
  return (method === SIZE_CHANGED_METHOD ? sizeIssue(event) : undefined) ?? schemaIssue(schema, message);
}

function sizeIssue(event: MessageEvent): string | undefined {
  for (const side of ["width", "height"]) {
    const size = dig(paramsOf(event), side);
    if (/^(-|NaN$|Infinity$)/.test(String(size)))
      return `params.${side} is ${size}, and must be finite and not negative`;
  }
  return undefined;
}
