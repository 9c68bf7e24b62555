import { withoutPartials } from "../../scenarios/scenario";
import { streamingScenarios } from "../evidence";
import type { Rule } from "../rule";
import { describeError, doubtsAbout, errorsOf } from "../thrown";
import { failAt, worst, type Verdict } from "../verdict";
import { afterWhichPartial } from "./partial-before";

const MEND = "In a partial any field may be missing, empty or cut short: check before you use it.";

export const noErrors: Rule = {
  id: "partials/no-errors",
  level: "error",
  summary: "No half-streamed arguments make the View throw.",
  needs: "runs",
  async judge(evidence) {
    const verdicts: Verdict[] = [];
    const reported = new Set<string>();
    for (const scenario of streamingScenarios(evidence)) {
      const trace = await evidence.traceOf(scenario);
      const errors = errorsOf(trace).filter((error) => !reported.has(describeError(error)));
      if (errors.length === 0) continue;

      const anyway = errorsOf(await evidence.traceOf(withoutPartials(scenario))).map(describeError);
      for (const error of errors.filter((candidate) => !anyway.includes(describeError(candidate)))) {
        const message = `It throws ${afterWhichPartial(trace, error)}: ${describeError(error)}. ${MEND}`;
        const verdict = failAt(trace, error, message, doubtsAbout(error));
        if (verdict.outcome === "fail") reported.add(describeError(error));
        verdicts.push(verdict);
      }
    }
    return worst(verdicts);
  },
};
