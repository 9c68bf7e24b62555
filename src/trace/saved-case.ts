// A real call and the View's own calls, as a file from which a check can play them with no backend.
import { dig, isObject, stringAt, type JsonObject } from "../values/json";
import type { Action } from "./action";
import type { GivenAnswers } from "./given-answers";
import { eventsOf, methodOf, paramsOf, replyTo, requestsOf, sentBy } from "./queries";
import { PLACEHOLDER_KEY } from "./tools";
import type { Trace } from "./trace";

export interface SavedCase {
  version: 1;
  tool: string;
  name?: string;
  args: JsonObject;
  result: JsonObject;
  answers?: GivenAnswers;
  steps?: Action[];
}

/**
 * Builds a case from Traces in which the View got the call unaltered. Returns undefined unless the first
 * Trace holds a real, successful result.
 */
export function caseIn(traces: Trace[], tool: string): SavedCase | undefined {
  const [first] = traces;
  const [args, result] = ["input", "result"].map((name) => {
    const event = first && sentBy(first, "host", `ui/notifications/tool-${name}`).at(-1);
    return event && (name === "input" ? dig(paramsOf(event), "arguments") : paramsOf(event));
  });
  const invented = first && eventsOf(first, "departure").some(({ ofCall }) => ofCall);
  if (!isObject(args) || !isReal(result) || invented) return undefined;
  const answers = answersIn(traces);
  return { version: 1, tool, args, result, ...(Object.keys(answers).length > 0 && { answers }) };
}

function answersIn(traces: Trace[]): GivenAnswers {
  const answers = new Map<string, GivenAnswers[string]>();
  for (const trace of traces) {
    for (const request of requestsOf(trace)) {
      const [method, params] = [methodOf(request), paramsOf(request)];
      const name =
        method === "tools/call"
          ? stringAt(params, "name")
          : method === "resources/read" && stringAt(params, "uri");
      const result = name ? dig(replyTo(trace, request)?.message, "result") : undefined;
      if (!name || !isReal(result)) continue;
      const [known, args] = [answers.get(name) ?? [], dig(params, "arguments") as JsonObject | undefined];
      if (!known.some((other) => JSON.stringify(other.args) === JSON.stringify(args)))
        answers.set(name, [...known, { args, result }]);
    }
  }
  return Object.fromEntries(answers);
}

function isReal(result: unknown): result is JsonObject {
  return isObject(result) && !result.isError && dig(result, "_meta", PLACEHOLDER_KEY) === undefined;
}
