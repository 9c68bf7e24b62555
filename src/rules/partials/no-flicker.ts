import { ERROR_TEXT } from "../../trace/picture-summary";
import { excerpt } from "../../values/excerpt";
import { withoutStreaming } from "../host-limits";
import type { Rule } from "../rule";
import { fail, pass } from "../verdict";
import { changesAmong, IGNORES_PARTIALS, summariesOf, type PartialSummary } from "./summaries";

/**
 * Content counts as vanished at this share of what was there before, since a heading may stay while the rest
 * goes.
 */
const VANISHED_SHARE = 0.25;
const ADVICE =
  "Keep showing the last good content until a later partial can be drawn, and report errors only for the complete input.";

export const noFlicker: Rule = {
  id: "partials/no-flicker",
  level: "warning",
  summary: "While partials stream, content does not briefly vanish or give way to an error.",
  needs: ["code", "answers"],
  aboutMessages: true,
  notUnder: withoutStreaming,
  async judge(evidence) {
    const trace = await evidence.traceOf(evidence.suite.shapes);
    const summaries = summariesOf(trace);
    if (changesAmong(summaries).length === 0) return IGNORES_PARTIALS;

    const data = JSON.stringify(evidence.arguments);
    const errorIn = ({ errors }: PartialSummary): string | undefined =>
      errors.find((text) => !errorWordIsData(data, text));
    // What the View shows for `{}`, such as "Untitled", does not count as content.
    const empty = summaries.findLast(({ partial }) => Object.keys(partial).length === 0)?.fingerprint;
    const isGood = (summary: PartialSummary): boolean =>
      summary.fresh > 0 && summary.fingerprint !== empty && !errorIn(summary);

    let good: PartialSummary | undefined;
    for (const [index, summary] of summaries.entries()) {
      const error = errorIn(summary);
      const peak = good?.fresh ?? 0;
      const bad = good && (error || summary.fresh <= peak * VANISHED_SHARE);
      const recovers = (later: PartialSummary): boolean =>
        isGood(later) && later.fresh > peak * VANISHED_SHARE;
      if (good && bad && summaries.slice(index + 1).some(recovers)) {
        const symptom = error ? `shows "${excerpt(error)}"` : "loses its content";
        const message = `It draws ${excerpt(good.partial)}, but ${symptom} on ${excerpt(summary.partial)}. ${ADVICE}`;
        return fail({ message, trace, event: summary });
      }
      if (isGood(summary)) good = summary;
    }
    return pass();
  },
};

/** Whether the word that makes this text look like an error, such as "error", also occurs in the data. */
function errorWordIsData(data: string, text: string): boolean {
  const word = ERROR_TEXT.exec(text)?.[0] ?? text;
  return data.toLowerCase().includes(word.toLowerCase());
}
