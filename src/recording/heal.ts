import { parse } from "jsonriver";
import { isObject, type JsonObject } from "../values/json";

/**
 * Closes the open strings, arrays and objects of streamed JSON, as a host does for `tool-input-partial`.
 * Each delta is parsed once, so the work is linear in the length of the arguments.
 */
export class Healer {
  #value: JsonObject = {};
  #stopped = false;
  /** The arrays and objects that have closed, and so will never change. */
  readonly #closed = new WeakSet<object>();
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

  /** The arguments so far, without copying. The next push mutates this same object. */
  get current(): Readonly<JsonObject> {
    return this.#value;
  }

  /**
   * A copy of the arguments so far, which later pushes do not change. Copies share the arrays and objects
   * that have closed, so do not mutate them.
   */
  snapshot(): JsonObject {
    return this.#copyOpen(this.#value) as JsonObject;
  }

  #copyOpen(value: unknown): unknown {
    if (typeof value !== "object" || value === null || this.#closed.has(value)) return value;
    if (Array.isArray(value)) return value.length > 0 ? value.with(-1, this.#copyOpen(value.at(-1))) : [];
    return Object.fromEntries(Object.entries(value).map(([key, child]) => [key, this.#copyOpen(child)]));
  }

  #untilDigested(): Promise<void> {
    return new Promise((resolve) => (this.#onDigested = resolve));
  }

  /** Runs the parser, which pulls its input. When it asks for more, it has consumed all that was pushed. */
  async #parse(): Promise<void> {
    const next = (): Promise<IteratorResult<string>> =>
      new Promise((resolve) => {
        this.#feed = resolve;
        this.#onDigested?.();
      });
    const completeCallback = (value: unknown): void => {
      if (typeof value === "object" && value !== null) this.#closed.add(value);
    };
    try {
      for await (const value of parse({ [Symbol.asyncIterator]: () => ({ next }) }, { completeCallback })) {
        if (isObject(value)) this.#value = value;
      }
    } catch {
      // Models do write broken JSON; hosts then stop sending partials.
    }
    this.#stopped = true;
    this.#onDigested?.();
  }
}

/** The healed arguments after each piece of text. */
export async function* heal(texts: Iterable<string>): AsyncGenerator<JsonObject> {
  const healer = new Healer();
  for (const text of texts) {
    await healer.push(text);
    yield healer.snapshot();
  }
}
