import { variant } from "../../scenarios/variants";
import { between, describeRequest, eventsOf, methodOf, requestsOf } from "../../trace/queries";
import type { Trace, TraceEvent } from "../../trace/trace";
import type { Rule } from "../rule";
import { blankness, breakdown, newError, type Symptom } from "../symptoms";
import { fail, inapplicable, pass } from "../verdict";

const ADVICE = "A host or its user may turn down any request: catch that, and say so in the View.";

export const survivesRefusal: Rule = {
  id: "protocol/survives-refusal",
  level: "warning",
  summary: "The View keeps working when one of its requests is refused or fails.",
  needs: ["code", "result"],
  async judge(evidence) {
    const { plain, clicks } = evidence.suite;
    const [baseline, clicked] = [await evidence.traceOf(plain), await evidence.traceOf(clicks)];
    const asked = requestsOf(clicked);
    const fetches =
      eventsOf(clicked, "request").length > 0 && (clicks.setting.domains.connectDomains ?? []).length > 0;
    if (asked.length === 0 && !fetches) return inapplicable("It makes no request.");

    const callsTools = asked.some((request) => methodOf(request) === "tools/call");
    for (const answers of callsTools ? (["refusal", "failure"] as const) : (["refusal"] as const)) {
      const trace = await evidence.attempt(variant(clicks, answers, { answers }));
      const wentBlank = (["shown", "later"] as const).map((label) =>
        blankness(clicked, label) ? undefined : blankness(trace, label),
      );
      const symptom = errorFromAnswer(trace, baseline) ?? breakdown(trace) ?? wentBlank.find(Boolean);
      if (!symptom) continue;
      const request = requestsOf(between(trace, undefined, symptom.event)).at(-1);
      const cause = `${request ? describeRequest(request) : "a fetch"} ${answers === "refusal" ? "is refused" : "returns isError"}`;
      return fail({ message: `When ${cause}, it ${symptom.text}. ${ADVICE}`, trace, event: symptom.event });
    }
    return pass();
  },
};

/** An error that follows a request at once. One that a click causes without a request is left to runtime/no-errors. */
function errorFromAnswer(trace: Trace, baseline: Trace): Symptom | undefined {
  const followsRequest = (error: TraceEvent): boolean => {
    const earlier = between(trace, undefined, error);
    const sinceAction = between(earlier, eventsOf(earlier, "action").at(-1));
    return [...requestsOf(sinceAction), ...eventsOf(sinceAction, "request")].some(
      ({ viewMs }) => error.viewMs - viewMs < 100,
    );
  };
  return newError({ ...trace, events: eventsOf(trace, "error").filter(followsRequest) }, baseline);
}
