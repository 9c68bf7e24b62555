import { paramsOf, sentBy } from "../../trace/queries";
import type { Trace } from "../../trace/trace";
import { dig, stringAt } from "../../values/json";
import { inapplicable } from "../verdict";

/** Sub-pixel layout and rounding account for this much. */
export const TOLERANCE = 2;
export const SHOWN_HEIGHTS = 6;

export const NOT_INLINE = inapplicable(
  "The View is shown outside the inline mode, where its container is fixed.",
);

/** Whether the View started in another mode, or was switched to one. */
export function leftInline(trace: Trace): boolean {
  const contexts = [
    ...sentBy(trace, "host").map(({ message }) => dig(message, "result", "hostContext")),
    ...sentBy(trace, "host", "ui/notifications/host-context-changed").map(paramsOf),
  ];
  return contexts.some((context) => (stringAt(context, "displayMode") ?? "inline") !== "inline");
}
