import type { Tool } from "@modelcontextprotocol/client";
import { withoutPartials } from "../../scenarios/variants";
import { between, methodOf, paramsOf, partialsOf, sentBy, teardownOf } from "../../trace/queries";
import { isReadOnly, isSafeMethod } from "../../trace/tools";
import type { Trace, TraceEvent } from "../../trace/trace";
import { excerpt } from "../../values/excerpt";
import { stringAt } from "../../values/json";
import { surplus } from "../../values/lists";
import { streamingScenarios } from "../evidence";
import { withoutStreaming } from "../host-limits";
import type { Rule } from "../rule";
import { describePartials, shrink } from "../shrink";
import { fail, pass } from "../verdict";

const ACTING_METHODS = ["ui/message", "ui/open-link", "ui/download-file", "sampling/createMessage"];

interface Effect {
  event: TraceEvent;
  action: string;
}

export const noSideEffects: Rule = {
  id: "partials/no-side-effects",
  level: "error",
  summary: "Half-streamed arguments cause no side effects.",
  needs: [],
  aboutMessages: true,
  notUnder: withoutStreaming,
  async judge(evidence) {
    const { tools } = evidence.server;
    for (const scenario of streamingScenarios(evidence)) {
      const trace = await evidence.traceOf(scenario);
      const [firstPartial] = partialsOf(trace);
      if (!firstPartial || effectsIn(between(trace, firstPartial), tools).length === 0) continue;

      const control = await evidence.traceOf(withoutPartials(scenario));
      // An effect counts if it comes before the input, or more often than without partials, so both spans are
      // compared.
      const provokedIn = (played: Trace): Effect | undefined =>
        [untilInput, untilTeardown].flatMap((part) =>
          surplus(effectsIn(part(played), tools), effectsIn(part(control), tools), ({ action }) => action),
        )[0];
      const first = provokedIn(trace);
      if (!first) continue;

      const small = await shrink(
        evidence,
        scenario,
        provokedIn,
        partialsOf(between(trace, undefined, first.event)).length,
      );
      const { event, action } = provokedIn(small.trace) ?? first;
      const message = `It ${action} on ${describePartials(small.partials)}. Use partials only for drawing. Act when the user clicks after the input is complete, since even tool-input is sent again on every mount.`;
      return fail({ message, trace: small.trace, event });
    }
    return pass();
  },
};

function untilInput(trace: Trace): Trace {
  return between(untilTeardown(trace), undefined, sentBy(trace, "host", "ui/notifications/tool-input")[0]);
}

function untilTeardown(trace: Trace): Trace {
  return between(trace, undefined, teardownOf(trace));
}

function effectsIn(trace: Trace, tools: Tool[]): Effect[] {
  return trace.events.flatMap((event) => {
    const action = actionOf(event, tools);
    return action ? { event, action } : [];
  });
}

function actionOf(event: TraceEvent, tools: Tool[]): string | undefined {
  if (event.kind === "request" && event.method !== "WS" && !isSafeMethod(event.method)) {
    return `sends ${event.method} ${event.url}`;
  }
  if (event.kind !== "message" || event.from !== "view") return undefined;
  const method = methodOf(event) ?? "";
  if (ACTING_METHODS.includes(method)) return `sends ${method}`;
  const name = stringAt(paramsOf(event), "name");
  if (method !== "tools/call" || isReadOnly(tools.find((tool) => tool.name === name))) return undefined;
  return `calls "${excerpt(name)}", which is not marked readOnlyHint,`;
}
