import type { Traits } from "../../profiles/traits";

/** Lists the ways in which a host differs from the specification that a View would notice. */
export function quirksOf(traits: Traits): string[] {
  const quirks = [
    !traits.partials && "sends no partials",
    traits.delivery === "held-back" && "holds the input back until the result",
    traits.delivery === "at-once" && "mounts the View only after the result",
    !traits.cancellation && "does not report a cancellation",
    !traits.errorResults && "removes the View on an error",
    !traits.teardown && "sends no teardown",
    traits.contextChanges === "none" && "sends no context changes",
    traits.remountResult === "emptied" && "empties the result on a remount",
    traits.styleVariables === "none" && "gives no style variables",
    !traits.listsDisplayModes && "does not list its display modes",
    !traits.sendsToolInfo && "sends no toolInfo",
    traits.permissions.length === 0 && "grants no permissions",
    traits.openaiBridge && "provides window.openai",
    traits.modelReadsStructuredContent && "gives the model structuredContent too",
    traits.allowsEval && "allows eval",
  ];
  return quirks.filter((quirk) => quirk !== false);
}
