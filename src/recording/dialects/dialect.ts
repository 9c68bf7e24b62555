import type { CallLog } from "../call-log";

/** One provider's vocabulary of events. How the events were framed is no concern of a dialect. */
export interface Dialect {
  name: string;
  recognizes(event: unknown): boolean;
  /** Returns a function that takes the recognised events in order, and writes what they say to the log. */
  reader(log: CallLog): (event: unknown) => void;
}
