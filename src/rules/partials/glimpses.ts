import { methodOf, paramsOf } from "../../trace/queries";
import type { EventOf, Trace } from "../../trace/trace";
import { dig, isObject, type JsonObject } from "../../values/json";
import { inapplicable } from "../verdict";

/** What a View showed after one partial. */
export type Glimpse = EventOf<"glance"> & { partial: JsonObject };

export function glimpsesOf(trace: Trace): Glimpse[] {
  let partial: JsonObject = {};
  return trace.events.flatMap((event) => {
    const sent =
      event.kind === "message" &&
      methodOf(event) === "ui/notifications/tool-input-partial" &&
      dig(paramsOf(event), "arguments");
    if (isObject(sent)) partial = sent;
    return event.kind === "glance" ? { ...event, partial } : [];
  });
}

/** The glimpses that look different from the one before, or for the first, from no partial at all. */
export function changesAmong(glimpses: Glimpse[]): Glimpse[] {
  return glimpses.filter((glimpse, index) =>
    index === 0 ? glimpse.fresh > 0 : glimpse.fingerprint !== glimpses[index - 1]?.fingerprint,
  );
}

export const IGNORES_PARTIALS = inapplicable(
  "No partial changes its picture, which is legal: the user sees it all when the input is complete.",
);
