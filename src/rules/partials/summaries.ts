import { methodOf, paramsOf } from "../../trace/queries";
import type { EventOf, Trace } from "../../trace/trace";
import { dig, isObject, type JsonObject } from "../../values/json";
import { inapplicable } from "../verdict";

/** What a View showed after one partial. */
export type PartialSummary = EventOf<"picture-summary"> & { partial: JsonObject };

export function summariesOf(trace: Trace): PartialSummary[] {
  let partial: JsonObject = {};
  return trace.events.flatMap((event) => {
    const sent =
      event.kind === "message" &&
      methodOf(event) === "ui/notifications/tool-input-partial" &&
      dig(paramsOf(event), "arguments");
    if (isObject(sent)) partial = sent;
    return event.kind === "picture-summary" ? { ...event, partial } : [];
  });
}

/** The summaries that differ from the one before. The first counts if it shows anything new. */
export function changesAmong(summaries: PartialSummary[]): PartialSummary[] {
  return summaries.filter((summary, index) =>
    index === 0 ? summary.fresh > 0 : summary.fingerprint !== summaries[index - 1]?.fingerprint,
  );
}

export const IGNORES_PARTIALS = inapplicable(
  "No partial changes its picture, which is legal: the user sees it all when the input is complete.",
);
