import { degradedResults } from "../../scenarios/alterations";
import { distinct } from "../../values/lists";
import { resultIn } from "../evidence";
import type { Rule } from "../rule";
import { blankness, breakdown, newError } from "../symptoms";
import { failIfAny, inapplicable, type Fault } from "../verdict";

const ADVICE = "Fall back on the other parts or on the input, or say that the data is missing.";

export const degraded: Rule = {
  id: "result/degraded",
  level: "warning",
  summary: "The View survives the incomplete results that hosts really deliver.",
  needs: ["code", "result", "answers"],
  async judge(evidence) {
    const usual = await evidence.traceOf(evidence.suite.baseline);
    const whole = resultIn(usual);
    const results = whole && !whole.isError ? degradedResults(whole) : [];
    if (results.length === 0) return inapplicable("The result has no part that a host could lose.");

    const faults: (Fault & { symptom: string })[] = [];
    for (const { name, description, result } of results) {
      const trace = await evidence.attempt(evidence.suite.showing(name, { result }));
      const symptom =
        newError(trace, usual) ?? breakdown(trace) ?? (blankness(usual) ? undefined : blankness(trace));
      if (!symptom) continue;
      const message = `Given a result ${description}, it ${symptom.text}. ${ADVICE}`;
      faults.push({ message, trace, event: symptom.event, symptom: symptom.text });
    }
    return failIfAny(distinct(faults, ({ symptom }) => symptom));
  },
};
