import { PLACEHOLDER_TEXT } from "../../trace/glance";
import { pictureOf } from "../../trace/queries";
import { excerpt } from "../../values/excerpt";
import { tracesOf } from "../evidence";
import { withoutStreaming } from "../host-limits";
import type { Rule } from "../rule";
import { failAt, pass } from "../verdict";
import { changesAmong, glimpsesOf, IGNORES_PARTIALS } from "./glimpses";

export const noPlaceholderText: Rule = {
  id: "partials/no-placeholder-text",
  level: "warning",
  summary: "No undefined, NaN or [object Object] shows in mid-stream.",
  needs: "runs",
  notUnder: withoutStreaming,
  async judge(evidence) {
    const { baseline, shapes, reordered } = evidence.suite;
    const traces = await tracesOf(evidence, [shapes, reordered]);
    if (traces.every((trace) => changesAmong(glimpsesOf(trace)).length === 0)) return IGNORES_PARTIALS;

    const finalTexts = pictureOf(await evidence.traceOf(baseline), "final")?.nodes.map(({ text }) => text);
    const legitimate = JSON.stringify([evidence.arguments, finalTexts]);
    for (const trace of traces) {
      for (const glimpse of glimpsesOf(trace)) {
        const text = glimpse.placeholders.find((shown) =>
          shown.match(PLACEHOLDER_TEXT)?.some((word) => !legitimate.includes(word)),
        );
        if (text)
          return failAt(
            trace,
            glimpse,
            `It shows "${excerpt(text)}" on ${excerpt(glimpse.partial)}. Leave out what has not streamed yet, or give it a default.`,
          );
      }
    }
    return pass();
  },
};
