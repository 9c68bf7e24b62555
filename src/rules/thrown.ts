import { eventsOf, whileMounted } from "../trace/queries";
import type { Caveat, EventOf, Trace } from "../trace/trace";
import { distinct } from "../values/lists";
import { OUR_DOING } from "./verdict";

export type Thrown = EventOf<"error">;

/** The distinct uncaught errors of a run, up to the moment when a real host would remove the View. */
export function errorsOf(trace: Trace): Thrown[] {
  return distinct(eventsOf(whileMounted(trace), "error"), describeError);
}

export function describeError({ message, at }: Thrown): string {
  return at ? `${message.replace(/\.$/, "")} at ${at}` : message;
}

/** The caveats that could account for an error. Empty data causes a narrower kind than made-up data. */
export function doubtsAbout({ message }: Thrown): Caveat["cause"][] {
  if (message.startsWith("ReferenceError")) return ["network"];
  const readsMissingData = /^(TypeError|SyntaxError|RangeError|ZodError)/.test(message);
  return [...OUR_DOING, "no-result", "sampled", ...(readsMissingData ? (["placeholder"] as const) : [])];
}
