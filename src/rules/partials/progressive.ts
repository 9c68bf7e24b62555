import { withoutStreaming } from "../host-limits";
import type { Rule } from "../rule";
import { pass } from "../verdict";
import { changesAmong, IGNORES_PARTIALS, summariesOf } from "./summaries";

export const progressive: Rule = {
  id: "partials/progressive",
  level: "note",
  summary: "Reports how much of the stream the user gets to see.",
  needs: ["code"],
  aboutMessages: true,
  notUnder: withoutStreaming,
  async judge(evidence) {
    const summaries = summariesOf(await evidence.traceOf(evidence.suite.shapes));
    const changing = [...new Set(changesAmong(summaries).map(({ partial }) => partial))];
    const [first] = changing;
    if (!first) return IGNORES_PARTIALS;
    const sampled = new Set(summaries.map(({ partial }) => partial)).size;
    const percent = Math.round(
      (100 * JSON.stringify(first).length) / JSON.stringify(evidence.arguments).length,
    );
    return pass(
      `${changing.length} of ${sampled} sampled partials changed the picture, the first at ${percent}% of the arguments.`,
    );
  },
};
