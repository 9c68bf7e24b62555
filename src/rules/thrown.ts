import type { Need } from "../trace/departure";
import { eventsOf, whileMounted } from "../trace/queries";
import type { EventOf, Trace } from "../trace/trace";
import { distinct } from "../values/lists";

export type Thrown = EventOf<"error">;

/** The distinct uncaught errors of a Trace, up to the moment when a real host would remove the View. */
export function errorsOf(trace: Trace): Thrown[] {
  return distinct(eventsOf(whileMounted(trace), "error"), describeError);
}

export function describeError({ message, at }: Thrown): string {
  return at ? `${message.replace(/\.$/, "")} at ${at}` : message.replace(/\.$/, "");
}

/**
 * What a fault for this error needs. A ReferenceError can come from code that did not load, but never from the
 * data. Any other error can come from either, so the rule's own needs apply.
 */
export function needsOfError({ message }: Thrown): Need[] | undefined {
  return message.startsWith("ReferenceError") ? ["code"] : undefined;
}
