import { ERROR_TEXT } from "../../trace/glance";
import { excerpt } from "../../values/excerpt";
import { withoutStreaming } from "../host-limits";
import type { Rule } from "../rule";
import { failAt, pass } from "../verdict";
import { changesAmong, glimpsesOf, IGNORES_PARTIALS, type Glimpse } from "./glimpses";
import { noErrors } from "./no-errors";

/** A heading may stay while all the rest goes. */
const VANISHED_SHARE = 0.25;
const MEND =
  "Keep the last good picture until the next one is ready, and report errors only for the complete input.";

export const noFlicker: Rule = {
  id: "partials/no-flicker",
  level: "warning",
  summary: "Content does not vanish, nor an error show, between two good frames.",
  needs: "runs",
  notUnder: withoutStreaming,
  explainedBy: [noErrors],
  async judge(evidence) {
    const trace = await evidence.traceOf(evidence.suite.shapes);
    const glimpses = glimpsesOf(trace);
    if (changesAmong(glimpses).length === 0) return IGNORES_PARTIALS;

    const data = JSON.stringify(evidence.arguments);
    const errorIn = ({ errors }: Glimpse): string | undefined =>
      errors.find((text) => !readsLike(data, text));
    // What it shows for `{}`, such as "Untitled", is no content yet.
    const empty = glimpses.findLast(({ partial }) => Object.keys(partial).length === 0)?.fingerprint;
    const isGood = (glimpse: Glimpse): boolean =>
      glimpse.fresh > 0 && glimpse.fingerprint !== empty && !errorIn(glimpse);

    let good: Glimpse | undefined;
    for (const [index, glimpse] of glimpses.entries()) {
      const error = errorIn(glimpse);
      const peak = good?.fresh ?? 0;
      const bad = good && (error || glimpse.fresh <= peak * VANISHED_SHARE);
      const recovers = (later: Glimpse): boolean => isGood(later) && later.fresh > peak * VANISHED_SHARE;
      if (good && bad && glimpses.slice(index + 1).some(recovers)) {
        const symptom = error ? `shows "${excerpt(error)}"` : "loses its content";
        return failAt(
          trace,
          glimpse,
          `It draws ${excerpt(good.partial)}, but ${symptom} on ${excerpt(glimpse.partial)}. ${MEND}`,
        );
      }
      if (isGood(glimpse)) good = glimpse;
    }
    return pass();
  },
};

/** An "error" in the text is the data's if the data has one too. */
function readsLike(data: string, text: string): boolean {
  const word = ERROR_TEXT.exec(text)?.[0] ?? text;
  return data.toLowerCase().includes(word.toLowerCase());
}
