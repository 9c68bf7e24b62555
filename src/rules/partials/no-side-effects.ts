import type { Tool } from "@modelcontextprotocol/client";
import { excerpt, stringAt } from "../../recording/json";
import { withoutPartials } from "../../scenarios/scenario";
import { between, methodOf, paramsOf, partialsOf, sentBy, teardownOf } from "../../trace/queries";
import { isReadOnly } from "../../trace/tools";
import type { Trace, TraceEvent } from "../../trace/trace";
import { streamingScenarios } from "../evidence";
import type { Rule } from "../rule";
import { distinct, failAt, pass, worst } from "../verdict";
import { afterWhichPartial } from "./partial-before";

const ACTING_METHODS = ["ui/message", "ui/open-link", "ui/download-file", "sampling/createMessage"];
const WRITING_VERBS = ["POST", "PUT", "PATCH", "DELETE"];

interface Effect {
  event: TraceEvent;
  action: string;
}

export const noSideEffects: Rule = {
  id: "partials/no-side-effects",
  level: "error",
  summary: "Half-streamed arguments provoke nothing that has an effect.",
  needs: "runs",
  async judge(evidence) {
    for (const scenario of streamingScenarios(evidence)) {
      const trace = await evidence.traceOf(scenario);
      const [firstPartial] = partialsOf(trace);
      if (!firstPartial || effectsIn(between(trace, firstPartial), evidence.tools).length === 0) continue;

      const control = await evidence.traceOf(withoutPartials(scenario));
      // An effect may come too early, or once too often.
      const provoked = [untilInput, untilTeardown].flatMap((part) =>
        surplus(effectsIn(part(trace), evidence.tools), effectsIn(part(control), evidence.tools)),
      );
      const failures = distinct(provoked, ({ action }) => action).map(({ event, action }) =>
        failAt(
          trace,
          event,
          `It ${action} ${afterWhichPartial(trace, event)}. Only draw from partials; act when tool-input arrives.`,
          [],
        ),
      );
      if (failures.length > 0) return worst(failures);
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
  if (event.kind === "request" && WRITING_VERBS.includes(event.method)) {
    return `sends ${event.method} ${event.url.replace(/[?#].*/, "")}`;
  }
  if (event.kind !== "message" || event.from !== "view") return undefined;
  const method = methodOf(event) ?? "";
  if (ACTING_METHODS.includes(method)) return `sends ${method}`;
  const name = stringAt(paramsOf(event), "name");
  if (method !== "tools/call" || isReadOnly(tools.find((tool) => tool.name === name))) return undefined;
  return `calls "${excerpt(name)}", which is not marked readOnlyHint,`;
}

function surplus(effects: Effect[], expected: Effect[]): Effect[] {
  const unmatched = expected.map(({ action }) => action);
  return effects.filter(
    ({ action }) => !unmatched.includes(action) || !unmatched.splice(unmatched.indexOf(action), 1),
  );
}
