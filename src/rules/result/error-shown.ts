import { ERROR_RESULT } from "../../scenarios/alterations";
import { wordingOf } from "../../trace/picture";
import { diffPictures, Unsteady } from "../../trace/picture-diff";
import { pictureEvent, pictureOf } from "../../trace/queries";
import { isPlaceholder } from "../../trace/tools";
import type { Trace } from "../../trace/trace";
import { settledDiff } from "../comparison";
import { deliveredResult } from "../evidence";
import type { Evidence, Rule } from "../rule";
import { blankness, newError, stuckLoading, type Symptom } from "../symptoms";
import { failAt, OUR_DOING, pass } from "../verdict";
import { renders } from "./renders";

export const errorShown: Rule = {
  id: "result/error-shown",
  level: "warning",
  summary: "An isError result is shown as one.",
  needs: "result",
  notUnder: (host) => !host.errorResults && "This host removes a View whose result is an error.",
  explainedBy: [renders],
  async judge(evidence) {
    const { baseline, showing } = evidence.suite;
    const trace = await evidence.traceOf(showing("error-result", { result: ERROR_RESULT }));
    const symptom =
      newError(trace, await evidence.traceOf(baseline)) ??
      (await stuckLoading(evidence, trace)) ??
      blankness(trace) ??
      (await silence(evidence, trace));
    return symptom
      ? failAt(
          trace,
          symptom.event,
          `Given a result with isError, it ${symptom.text}. Check result.isError first, and show its text.`,
          [...OUR_DOING, "no-result"],
        )
      : pass();
  },
};

async function silence(evidence: Evidence, trace: Trace): Promise<Symptom | undefined> {
  const event = pictureEvent(trace, "final");
  // A host that holds the input back has no moment between it and the result.
  const working = pictureOf(trace, "working") ?? pictureOf(trace, "waiting");
  if (!event) return undefined;
  const usual = (await deliveredResult(evidence))?.result;
  const succeeded = !usual?.isError && !isPlaceholder(usual);
  const { baseline } = evidence.suite;
  // A comparison leaves out what moves by itself, and the message may stand just there.
  const known = new Set(wordingOf(pictureOf(await evidence.traceOf(baseline), "final")));
  const saysMore = wordingOf(event.picture).some((text) => !known.has(text));
  if (succeeded && !saysMore && (await settledDiff(evidence, baseline, trace)).length === 0)
    return { event, text: "looks as it does on success" };
  const unchanged = working && diffPictures(working, event.picture, new Unsteady()).length === 0;
  return unchanged ? { event, text: "looks as it did before the result" } : undefined;
}
