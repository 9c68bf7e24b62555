import { PLACEHOLDER_TEXT } from "../../trace/picture-summary";
import { pictureOf } from "../../trace/queries";
import { excerpt } from "../../values/excerpt";
import { withoutStreaming } from "../host-limits";
import type { Rule } from "../rule";
import { fail, pass } from "../verdict";
import { changesAmong, IGNORES_PARTIALS, summariesOf } from "./summaries";

export const noPlaceholderText: Rule = {
  id: "partials/no-placeholder-text",
  level: "warning",
  summary: "No undefined, NaN or [object Object] shows in mid-stream.",
  needs: ["code", "answers"],
  aboutMessages: true,
  notUnder: withoutStreaming,
  async judge(evidence) {
    const { baseline, shapes, reordered } = evidence.suite;
    const traces = [await evidence.traceOf(shapes), await evidence.traceOf(reordered)];
    if (traces.every((trace) => changesAmong(summariesOf(trace)).length === 0)) return IGNORES_PARTIALS;

    const finalTexts = pictureOf(await evidence.traceOf(baseline), "final")?.nodes.map(({ text }) => text);
    const legitimate = JSON.stringify([evidence.arguments, finalTexts]);
    for (const trace of traces) {
      for (const summary of summariesOf(trace)) {
        const text = summary.placeholders.find((shown) =>
          shown.match(PLACEHOLDER_TEXT)?.some((word) => !legitimate.includes(word)),
        );
        if (!text) continue;
        const message = `It shows "${excerpt(text)}" on ${excerpt(summary.partial)}. Leave out what has not streamed yet, or give it a default.`;
        return fail({ message, trace, event: summary });
      }
    }
    return pass();
  },
};
