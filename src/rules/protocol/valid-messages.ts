import { SIZE_CHANGED_METHOD } from "@modelcontextprotocol/ext-apps/app-bridge";
import {
  isRequest,
  isWhole,
  methodOf,
  paramsOf,
  replyTo,
  sentBy,
  type MessageEvent,
} from "../../trace/queries";
import type { Trace } from "../../trace/trace";
import { dig, isObject, stringAt, tryParse } from "../../values/json";
import { distinct } from "../../values/lists";
import { ordinaryScenarios, streamingScenarios } from "../evidence";
import type { Rule } from "../rule";
import { schemaIssue } from "../schema-issue";
import { failIfAny, type Fault } from "../verdict";
import { envelopeOf, NOTIFICATIONS, REQUESTS, RESULTS, schemaOf } from "./schemas";

export const validMessages: Rule = {
  id: "protocol/valid-messages",
  level: "error",
  summary: "Every message from the View fits the SDK's schemas.",
  needs: ["real-result"],
  aboutMessages: true,
  async judge(evidence) {
    // Scenarios with deliberately broken data are left out. The rule that breaks the data judges what the View does
    // then.
    const { immediate, handshake } = evidence.suite;
    const faults: Fault[] = [];
    for (const scenario of [
      ...ordinaryScenarios(evidence),
      ...streamingScenarios(evidence),
      immediate,
      handshake,
    ]) {
      const trace = await evidence.attempt(scenario);
      faults.push(...invalidMessages(trace), ...invalidResults(trace));
      // Stop at a scenario that was cut short: each hang costs seconds, and the rule can no longer pass.
      if (!isWhole(trace)) break;
    }
    // One mistake can show up with many different numbers, so messages that differ only in numbers are reported
    // once.
    return failIfAny(distinct(faults, ({ message }) => message.replace(/[\d.]+/g, "0")));
  },
};

function invalidMessages(trace: Trace): Fault[] {
  return sentBy(trace, "view").flatMap((event) => {
    const issue = issueOf(event);
    const message = `${methodOf(event) ?? "A message"} is invalid: ${issue}. Hosts drop or reject it.`;
    return issue ? { message, trace, event } : [];
  });
}

function invalidResults(trace: Trace): Fault[] {
  return sentBy(trace, "host").flatMap((request) => {
    const schema = request.to === "view" ? RESULTS.get(methodOf(request)) : undefined;
    const event = schema && replyTo(trace, request);
    const result = dig(event?.message, "result");
    const issue = schema && isObject(result) && schemaIssue(schema, result);
    return issue
      ? { message: `Its result for ${methodOf(request)} is invalid: ${issue}.`, trace, event }
      : [];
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
