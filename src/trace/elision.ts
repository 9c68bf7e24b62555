// Each partial repeats all that came before. A Trace may keep the deltas alone, and heal a partial when it is read.
import { Healer } from "../recording/heal";
import type { JsonObject } from "../values/json";
import { isPartial, type MessageEvent } from "./queries";
import type { TraceEvent } from "./trace";

/** Drops a partial's arguments from its event. The message that goes to the View is untouched. */
export function elidePartial(event: TraceEvent): void {
  if (event.kind !== "message" || !isPartial(event)) return;
  event.message = { ...(event.message as JsonObject), params: {} };
  event.elided = true;
}

export async function messageAsSent(event: MessageEvent, events: TraceEvent[]): Promise<unknown> {
  if (!event.elided) return event.message;
  const healer = new Healer();
  await healer.push(
    events
      .slice(0, event.index)
      .map((earlier) => (earlier.kind === "delta" ? earlier.text : ""))
      .join(""),
  );
  return { ...(event.message as JsonObject), params: { arguments: healer.current } };
}
