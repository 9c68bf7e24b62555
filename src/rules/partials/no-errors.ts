import { withoutPartials } from "../../scenarios/variants";
import { between, partialsOf } from "../../trace/queries";
import type { Trace } from "../../trace/trace";
import { streamingScenarios } from "../evidence";
import { withoutStreaming } from "../host-limits";
import type { Rule } from "../rule";
import { describePartials, shrink } from "../shrink";
import { describeError, doubtsAbout, errorsOf, type Thrown } from "../thrown";
import { failAt, worst, type Verdict } from "../verdict";

const MAX_ERRORS = 3;
const MEND = "In a partial any field may be missing, empty or cut short: check before you use it.";

export const noErrors: Rule = {
  id: "partials/no-errors",
  level: "error",
  summary: "No half-streamed arguments make the View throw.",
  needs: "runs",
  notUnder: withoutStreaming,
  async judge(evidence) {
    const verdicts: Verdict[] = [];
    const settled = new Set<string>();
    for (const scenario of streamingScenarios(evidence)) {
      const trace = await evidence.traceOf(scenario);
      for (const error of errorsOf(trace)) {
        const text = describeError(error);
        const sameIn = (run: Trace): Thrown | undefined =>
          errorsOf(run).find((other) => describeError(other) === text);
        if (
          settled.has(text) ||
          verdicts.length >= MAX_ERRORS ||
          sameIn(await evidence.traceOf(withoutPartials(scenario)))
        )
          continue;

        const sent = partialsOf(between(trace, undefined, error)).length;
        const small = await shrink(evidence, scenario, sameIn, sent);
        const message = `It throws on ${describePartials(small.partials)}${error.at ? ` at ${error.at}` : ""}: ${error.message}. ${MEND}`;
        verdicts.push(failAt(small.trace, sameIn(small.trace), message, doubtsAbout(error)));
        settled.add(text);
      }
    }
    return worst(verdicts);
  },
};
