import type { JsonObject } from "../json";

/** A tool call as a provider streams it. */
export interface StreamedCall {
  name: string;
  fragments: string[];
  /** Whether the provider marked the call's end. Without fragments, this tells "no arguments" from "cut off". */
  ended: boolean;
  /** Arguments that came as an object instead of as text. */
  whole?: JsonObject;
}

/** One provider's vocabulary of events. How the events were framed is no concern of a dialect. */
export interface Dialect {
  name: string;
  recognizes(event: unknown): boolean;
  calls(events: unknown[]): StreamedCall[];
}
