import { parse } from "jsonriver";
import { isObject, type JsonObject } from "./json";

/**
 * Closes the open strings, arrays and objects of streamed JSON, as a host does for `tool-input-partial`.
 * Each delta is parsed once, so the work is linear in the length of the arguments.
 */
export class Healer {
  #value: JsonObject = {};
  #stopped = false;
  #feed?: (next: IteratorResult<string>) => void;
  #onDigested?: () => void;
  #digested = this.#untilDigested();

  constructor() {
    void this.#parse();
  }

  /** Await one push before the next. After text that is not JSON, the value stays as it was. */
  async push(text: string): Promise<void> {
    await this.#digested;
    if (this.#stopped) return;
    this.#digested = this.#untilDigested();
    this.#feed?.({ value: text });
    await this.#digested;
  }

  /** The arguments so far, in a copy that later pushes leave alone. */
  snapshot(): JsonObject {
    return copy(this.#value) as JsonObject;
  }

  #untilDigested(): Promise<void> {
    return new Promise((resolve) => (this.#onDigested = resolve));
  }

  /** The parser pulls. When it asks for more, it has digested all that it was given. */
  async #parse(): Promise<void> {
    const next = (): Promise<IteratorResult<string>> =>
      new Promise((resolve) => {
        this.#feed = resolve;
        this.#onDigested?.();
      });
    try {
      for await (const value of parse({ [Symbol.asyncIterator]: () => ({ next }) })) {
        if (isObject(value)) this.#value = value;
      }
    } catch {
      // Models do write broken JSON; hosts then stop sending partials.
    }
    this.#stopped = true;
    this.#onDigested?.();
  }
}

/** Unlike `structuredClone` this shares strings, which are most of a large argument. */
function copy(value: unknown): unknown {
  if (Array.isArray(value)) return value.map(copy);
  if (!isObject(value)) return value;
  return Object.fromEntries(Object.entries(value).map(([key, child]) => [key, copy(child)]));
}

/** The healed arguments after each piece of text. */
export async function* heal(texts: Iterable<string>): AsyncGenerator<JsonObject> {
  const healer = new Healer();
  for (const text of texts) {
    await healer.push(text);
    yield healer.snapshot();
  }
}
