import type { CallToolResult } from "@modelcontextprotocol/client";
import { ERROR_RESULT, withEmptyLists } from "../../scenarios/alterations";
import { REFUSAL_TEXT, type Scenario } from "../../scenarios/scenario";
import { wordingOf, type Picture } from "../../trace/picture";
import { diffPictures, VolatileNodes } from "../../trace/picture-diff";
import { ERROR_TEXT } from "../../trace/picture-summary";
import { isWhole, pictureOf, sentBy } from "../../trace/queries";
import { isPlaceholder } from "../../trace/tools";
import type { Trace } from "../../trace/trace";
import { excerpt } from "../../values/excerpt";
import { stringAt } from "../../values/json";
import { settledDiff } from "../comparison";
import { answersIn, pictureIn, resultIn } from "../evidence";
import type { Evidence, Rule } from "../rule";
import { blankness, breakdown, newError, stuckLoading, type Symptom } from "../symptoms";
import { fail, pass, type Verdict } from "../verdict";

const ERROR_TEXTS = [stringAt(ERROR_RESULT, "content", 0, "text") ?? "", REFUSAL_TEXT];

export const errorShown: Rule = {
  id: "result/error-shown",
  level: "warning",
  summary: "A result with isError is shown to the user as an error.",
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
      (isWhole(trace) ? await hiddenFailure(evidence, trace, usual) : undefined);
    if (!symptom) return judgeOwnCalls(evidence, usual);
    const callsTools = sentBy(trace, "view", "tools/call").length > 0;
    const given = `Given a result with isError${callsTools ? ", and the same in answer to its own calls" : ""}`;
    const message = `${given}, it ${symptom.text}. Check result.isError first, and show its text.`;
    return fail({ message, trace, event: symptom.event });
  },
};

/**
 * Judges the case in which the tool succeeds, but the calls with which the View fetches its data fail. A crash
 * is left to protocol/survives-refusal.
 */
async function judgeOwnCalls(evidence: Evidence, usual: Trace): Promise<Verdict> {
  if (!Object.values(answersIn(usual)).some(isSuccess)) return pass();
  const trace = await evidence.attempt({
    ...evidence.suite.showing("error-answers", {}),
    answers: "failure",
  });
  if (!isWhole(trace) || newError(trace, usual)) return pass();
  const busy = await stuckLoading(evidence, trace);
  const symptom =
    busy && !(await stuckLoading(evidence, usual)) ? busy : await falseEmptyState(evidence, trace, usual);
  if (!symptom) return pass();
  const message = `When the tool succeeds but its own calls return isError, it ${symptom.text}. The promise of such a call resolves normally, so check isError in the answer, and show its text.`;
  return fail({ message, trace, event: symptom.event });
}

/**
 * Finds a text such as "No orders" that presents a failed call as an empty success. A View that only leaves out
 * the missing data misleads nobody, and passes.
 */
async function falseEmptyState(evidence: Evidence, trace: Trace, usual: Trace): Promise<Symptom | undefined> {
  const event = pictureIn(trace, "final");
  const known = new Set(pictureIn(usual, "final").picture.nodes.map(({ text }) => text));
  const claim = event.picture.nodes.find(({ text }) => text && !known.has(text));
  const answers = emptiedAnswersIn(usual);
  if (!claim || !answers || quotesError(event.picture) || marksError(event.picture)) return undefined;
  const control = await evidence.attempt({ ...evidence.suite.showing("empty-answers", {}), answers });
  const empty = pictureOf(control, "final");
  return empty && areAlike(empty, event.picture)
    ? { event, text: `says "${excerpt(claim.text, 80)}", just as on a success whose lists are empty` }
    : undefined;
}

/** Finds out whether the View, though it has not crashed, gives the user no sign that anything went wrong. */
async function hiddenFailure(evidence: Evidence, trace: Trace, usual: Trace): Promise<Symptom | undefined> {
  const { baseline, showing } = evidence.suite;
  const event = pictureIn(trace, "final");
  if (quotesError(event.picture)) return undefined;

  const result = resultIn(usual);
  const succeeded = result && isSuccess(result);
  // The picture diff ignores what changes by itself, and the error message may be just there. So texts are compared
  // too.
  const known = new Set(wordingOf(pictureOf(usual, "final")));
  const saysMore = wordingOf(event.picture).some((text) => !known.has(text));
  if (succeeded && !saysMore && (await settledDiff(evidence, baseline, trace)).length === 0)
    return { event, text: "looks as it does on success" };

  // A host that holds the input back has no moment between it and the result.
  const before = pictureOf(trace, "working") ?? pictureOf(trace, "waiting");
  const looksLike = (other = event.picture): boolean => areAlike(other, event.picture);
  // A View that fetches its own data may have shown the failure before the result came.
  const shownEarly = sentBy(trace, "view", "tools/call").length > 0 && saysMore;
  const marked = marksError(event.picture);
  if (before && looksLike(before) && !(shownEarly && (marked || !looksLike(pictureOf(usual, "waiting")))))
    return { event, text: "looks as it did before the result" };

  if (!succeeded || marked) return undefined;
  const [empty, answers] = [withEmptyLists(result), emptiedAnswersIn(usual)];
  if (!empty && !answers) return undefined;
  const emptied = { ...showing("empty-lists", { result: empty }), answers };
  const control = pictureOf(await evidence.attempt(emptied), "final");
  return control && looksLike(control)
    ? { event, text: "looks as it does on a success whose lists are empty" }
    : undefined;
}

function isSuccess(result: CallToolResult): boolean {
  return !result.isError && !isPlaceholder(result);
}

/** The answers to the View's own calls that have lists, with those emptied. */
function emptiedAnswersIn(usual: Trace): Record<string, CallToolResult> | undefined {
  const entries = Object.entries(answersIn(usual)).flatMap(([name, answer]) => {
    const empty = isSuccess(answer) && withEmptyLists(answer);
    return empty ? [[name, empty] as const] : [];
  });
  return entries.length > 0 ? Object.fromEntries(entries) : undefined;
}

function quotesError({ nodes }: Picture): boolean {
  return nodes.some(({ text }) => ERROR_TEXTS.some((error) => text.includes(error)));
}

function marksError({ nodes }: Picture): boolean {
  return nodes.some(({ alert, text }) => text && (alert || ERROR_TEXT.test(text)));
}

function areAlike(one: Picture, other: Picture): boolean {
  return diffPictures(one, other, new VolatileNodes()).length === 0;
}
