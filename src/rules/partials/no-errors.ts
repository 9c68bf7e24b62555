import { withoutPartials } from "../../scenarios/variants";
import { between, isWhole, partialsOf } from "../../trace/queries";
import type { Trace } from "../../trace/trace";
import { streamingScenarios } from "../evidence";
import { withoutStreaming } from "../host-limits";
import type { Rule } from "../rule";
import { describePartials, shrink } from "../shrink";
import { describeError, errorsOf, needsOfError, type Thrown } from "../thrown";
import { failIfAny, inapplicable, type Fault } from "../verdict";

const MAX_ERRORS = 3;
const ADVICE = "In a partial any field may be missing, empty or cut short: check before you use it.";
const NOTHING_TO_STREAM =
  "The call has no arguments to stream, so this was not exercised. Give it arguments, or a recording.";

export const noErrors: Rule = {
  id: "partials/no-errors",
  level: "error",
  summary: "No half-streamed arguments make the View throw.",
  needs: ["code", "answers"],
  aboutMessages: true,
  notUnder: withoutStreaming,
  async judge(evidence) {
    const faults: Fault[] = [];
    const settled = new Set<string>();
    for (const scenario of streamingScenarios(evidence)) {
      const trace = await evidence.attempt(scenario);
      for (const error of errorsOf(trace)) {
        const text = describeError(error);
        const sameIn = (other: Trace): Thrown | undefined =>
          errorsOf(other).find((each) => describeError(each) === text);
        if (
          settled.has(text) ||
          faults.length >= MAX_ERRORS ||
          sameIn(await evidence.traceOf(withoutPartials(scenario)))
        )
          continue;

        const sent = partialsOf(between(trace, undefined, error)).length;
        const small = await shrink(evidence, scenario, sameIn, sent);
        const message = `It throws on ${describePartials(small.partials)}${error.at ? ` at ${error.at}` : ""}: ${error.message.replace(/\.$/, "")}. ${ADVICE}`;
        faults.push({ message, trace: small.trace, event: sameIn(small.trace), needs: needsOfError(error) });
        settled.add(text);
      }
      // Stop at a scenario that was cut short: a hang costs seconds, and the other streams would hang too.
      if (!isWhole(trace)) break;
    }
    const isEmpty = Object.keys(evidence.arguments).length === 0;
    return faults.length === 0 && isEmpty ? inapplicable(NOTHING_TO_STREAM) : failIfAny(faults);
  },
};
