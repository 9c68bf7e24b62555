import type { NetworkEvent } from "./connection";

/** Holds a Connection's events until its one reader asks for them. */
export class Inbox {
  readonly #events: NetworkEvent[];
  #wake?: () => void;

  constructor(events: NetworkEvent[] = []) {
    this.#events = [...events];
  }

  put(event: NetworkEvent): void {
    this.#events.push(event);
    this.#wake?.();
  }

  async next(): Promise<NetworkEvent> {
    for (;;) {
      const event = this.#events.shift();
      if (event) return event;
      await new Promise<void>((resolve) => (this.#wake = resolve));
    }
  }
}
