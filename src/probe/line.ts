// Calls between host and probe. An RPC library would pass each through built-ins that the View can replace.
import { messageOf } from "../values/error-message";

const { apply, getPrototypeOf } = Reflect;
const PROMISE = Promise.prototype;

export type Packet =
  | { type: "call"; id: number | null; name: string; args: unknown[] }
  | { type: "result"; id: number; value: unknown }
  | { type: "error"; id: number; text: string };

export type Remote<Api> = {
  [Name in keyof Api]: Api[Name] extends (...args: infer Args) => infer Result
    ? (...args: Args) => Promise<Awaited<Result>>
    : never;
};

export class Line<Api> {
  /** The other end's functions. */
  readonly remote = new Proxy({} as Remote<Api>, {
    get:
      (_target, name: string) =>
      (...args: unknown[]) =>
        this.#ask(name, args),
  });
  readonly #local: Record<string, (...args: unknown[]) => unknown>;
  readonly #post: (packet: Packet) => void;
  readonly #waiting: Record<number, { resolve(value: unknown): void; reject(error: Error): void }> =
    Object.create(null);
  #lastId = 0;
  #closed = false;

  constructor(local: object, post: (packet: Packet) => void) {
    this.#local = local as never;
    this.#post = post;
  }

  /** One of the other end's functions, as a call that gets no reply. */
  notifier(name: keyof Api & string): (...args: unknown[]) => void {
    return (...args) => this.#post({ type: "call", id: null, name, args });
  }

  receive(packet: Packet): void {
    if (packet.type === "call") return void this.#answer(packet);
    if (packet.type === "result") this.#waiting[packet.id]?.resolve(packet.value);
    else this.#waiting[packet.id]?.reject(new Error(packet.text));
    Reflect.deleteProperty(this.#waiting, packet.id);
  }

  close(): void {
    this.#closed = true;
    for (const { reject } of Object.values(this.#waiting)) reject(new Error("The View has been removed."));
  }

  #ask(name: string, args: unknown[]): Promise<unknown> {
    return new Promise((resolve, reject) => {
      if (this.#closed) throw new Error("The View has been removed.");
      this.#waiting[++this.#lastId] = { resolve, reject };
      this.#post({ type: "call", id: this.#lastId, name, args });
    });
  }

  async #answer({ id, name, args }: Extract<Packet, { type: "call" }>): Promise<void> {
    try {
      let value: unknown = apply(this.#local[name] as () => unknown, undefined, args);
      // Awaiting a plain value would hand it to a `then` that the View has put on Object.prototype.
      if (typeof value === "object" && value && getPrototypeOf(value) === PROMISE) value = await value;
      if (id !== null) this.#post({ type: "result", id, value });
    } catch (error) {
      if (id === null) throw error;
      this.#post({ type: "error", id, text: messageOf(error) });
    }
  }
}
