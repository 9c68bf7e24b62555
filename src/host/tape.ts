import { strFromU8, strToU8 } from "fflate";
import type { NetworkEvent, SocketData } from "../probe/network/connection";

/** A response that is longer than this, or never ends, is cut off for later mounts. */
const MAX_LENGTH = 64 * 1024 * 1024;
const LATIN1 = true;

/** Turns each byte into one character, so that binary data can be part of a key and be searched for ids. */
export function asText(data: SocketData): string {
  return typeof data === "string" ? data : strFromU8(data, LATIN1);
}

/** What came back over the network for one request, kept for the mounts that make it again. */
export class Tape {
  readonly #events: NetworkEvent[] = [];
  readonly #listeners = new Set<(event: NetworkEvent) => void>();
  #length = 0;

  /** Keeps an event. Returns false if the size limit has been reached. */
  record(event: NetworkEvent): boolean {
    if (this.#length > MAX_LENGTH) return false;
    if (event.type === "data") this.#length += event.data.length;
    this.#events.push(event);
    for (const listener of this.#listeners) listener(event);
    return true;
  }

  /**
   * Passes all events so far to `hear`. With `until`, it also passes later events until that signal aborts.
   */
  play(hear: (event: NetworkEvent) => void, adapt: (text: string) => string, until?: AbortSignal): void {
    function listener(event: NetworkEvent): void {
      if (event.type !== "data") return hear(event);
      const text = adapt(asText(event.data));
      hear({ type: "data", data: typeof event.data === "string" ? text : strToU8(text, LATIN1) });
    }
    this.#events.forEach(listener);
    if (until?.aborted === false) this.#listeners.add(listener);
    until?.addEventListener("abort", () => this.#listeners.delete(listener));
  }
}
