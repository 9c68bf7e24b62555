import { degradedResults } from "../../scenarios/alterations";
import { distinct } from "../../values/lists";
import { deliveredResult } from "../evidence";
import type { Rule } from "../rule";
import { blankness, newError, type Symptom } from "../symptoms";
import { failAt, inapplicable, worst, type Verdict } from "../verdict";
import { renders } from "./renders";

const MEND = "Fall back on the other parts or on the input, or say that the data is missing.";

export const degraded: Rule = {
  id: "result/degraded",
  level: "warning",
  summary: "The View survives the incomplete results that hosts really deliver.",
  needs: "result",
  explainedBy: [renders],
  async judge(evidence) {
    const delivered = await deliveredResult(evidence);
    const results = delivered && !delivered.result.isError ? degradedResults(delivered.result) : [];
    if (results.length === 0) return inapplicable("The result has no part that a host could lose.");

    const usual = await evidence.traceOf(evidence.suite.baseline);
    const failures: (Symptom & { verdict: Verdict })[] = [];
    for (const { name, description, result } of results) {
      const trace = await evidence.traceOf(evidence.suite.showing(name, { result }));
      const symptom = newError(trace, usual) ?? (blankness(usual) ? undefined : blankness(trace));
      if (symptom)
        failures.push({
          ...symptom,
          verdict: failAt(trace, symptom.event, `Given a result ${description}, it ${symptom.text}. ${MEND}`),
        });
    }
    return worst(distinct(failures, ({ text }) => text).map(({ verdict }) => verdict));
  },
};
