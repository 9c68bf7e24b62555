import { ERROR_RESULT, withEmptyLists } from "../../scenarios/alterations";
import { REFUSAL_TEXT, type Scenario } from "../../scenarios/scenario";
import { wordingOf } from "../../trace/picture";
import { diffPictures, Unsteady } from "../../trace/picture-diff";
import { ERROR_TEXT } from "../../trace/picture-summary";
import { isWhole, pictureOf, sentBy } from "../../trace/queries";
import { isPlaceholder } from "../../trace/tools";
import type { Trace } from "../../trace/trace";
import { stringAt } from "../../values/json";
import { settledDiff } from "../comparison";
import { pictureIn, resultIn } from "../evidence";
import type { Evidence, Rule } from "../rule";
import { blankness, breakdown, newError, stuckLoading, type Symptom } from "../symptoms";
import { fail, pass } from "../verdict";

const ERROR_TEXTS = [stringAt(ERROR_RESULT, "content", 0, "text") ?? "", REFUSAL_TEXT];

export const errorShown: Rule = {
  id: "result/error-shown",
  level: "warning",
  summary: "An isError result is shown as one.",
  needs: ["code", "result", "answers"],
  notUnder: (host) => !host.errorResults && "This host removes a View whose result is an error.",
  async judge(evidence) {
    const { baseline, showing } = evidence.suite;
    const usual = await evidence.traceOf(baseline);
    // What makes the tool fail makes the View's own calls fail too, and some Views get all their data that way.
    const failing: Scenario = { ...showing("error-result", { result: ERROR_RESULT }), answers: "failure" };
    const trace = await evidence.attempt(failing);
    const symptom =
      newError(trace, usual) ??
      breakdown(trace) ??
      (await stuckLoading(evidence, trace)) ??
      blankness(trace) ??
      (isWhole(trace) ? await silence(evidence, trace, usual) : undefined);
    if (!symptom) return pass();
    const callsTools = sentBy(trace, "view", "tools/call").length > 0;
    const given = `Given a result with isError${callsTools ? ", and the same in answer to its own calls" : ""}`;
    const message = `${given}, it ${symptom.text}. Check result.isError first, and show its text.`;
    return fail({ message, trace, event: symptom.event });
  },
};

/** The View stands, but a user cannot tell that anything went wrong. */
async function silence(evidence: Evidence, trace: Trace, usual: Trace): Promise<Symptom | undefined> {
  const { baseline, showing } = evidence.suite;
  const event = pictureIn(trace, "final");
  const { nodes } = event.picture;
  if (nodes.some(({ text }) => ERROR_TEXTS.some((error) => text.includes(error)))) return undefined;

  const result = resultIn(usual);
  const succeeded = result && !result.isError && !isPlaceholder(result);
  // A comparison leaves out what moves by itself, and the message may stand just there.
  const known = new Set(wordingOf(pictureOf(usual, "final")));
  const saysMore = wordingOf(event.picture).some((text) => !known.has(text));
  if (succeeded && !saysMore && (await settledDiff(evidence, baseline, trace)).length === 0)
    return { event, text: "looks as it does on success" };

  // A host that holds the input back has no moment between it and the result.
  const before = pictureOf(trace, "working") ?? pictureOf(trace, "waiting");
  const looksLike = (other = event.picture): boolean =>
    diffPictures(other, event.picture, new Unsteady()).length === 0;
  // A View that fetches its own data may have told of the failure before the result came.
  const toldEarly = sentBy(trace, "view", "tools/call").length > 0 && saysMore;
  const marked = nodes.some(({ alert, text }) => text && (alert || ERROR_TEXT.test(text)));
  if (before && looksLike(before) && !(toldEarly && (marked || !looksLike(pictureOf(usual, "waiting")))))
    return { event, text: "looks as it did before the result" };

  const empty = succeeded && !marked && withEmptyLists(result);
  if (!empty) return undefined;
  const control = pictureOf(await evidence.attempt(showing("empty-lists", { result: empty })), "final");
  return control && looksLike(control)
    ? { event, text: "looks as it does on a success whose lists are empty" }
    : undefined;
}
