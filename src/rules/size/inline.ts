import { paramsOf, sentBy } from "../../trace/queries";
import type { Trace } from "../../trace/trace";
import { stringAt } from "../../values/json";
import { inapplicable } from "../verdict";

/** Sub-pixel layout and rounding account for this much. */
export const TOLERANCE = 2;
export const SHOWN_HEIGHTS = 6;

export const NOT_INLINE = inapplicable("The View leaves the inline mode, and its container is then fixed.");

export function leftInline(trace: Trace): boolean {
  return sentBy(trace, "host", "ui/notifications/host-context-changed").some(
    (event) => (stringAt(paramsOf(event), "displayMode") ?? "inline") !== "inline",
  );
}
