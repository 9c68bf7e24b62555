// Typed calls between two ends that can only pass messages: command and page, page and proxy, host and probe.
// An RPC library would not do, since it relies on built-ins that a View can replace in the probe's frame.
import { messageOf } from "./error-message";

const { apply, getPrototypeOf } = Reflect;
const PROMISE = Promise.prototype;

export type Packet =
  | { type: "call"; id: number | null; name: string; args: unknown[] }
  | { type: "result"; id: number; value: unknown }
  | { type: "error"; id: number; text: string };

export type Remote<Api> = {
  [Name in keyof Api]-?: NonNullable<Api[Name]> extends (...args: infer Args) => infer Result
    ? (...args: Args) => Promise<Awaited<Result>>
    : never;
};

/** The same functions as calls that get no reply. */
export type Told<Api> = { [Name in keyof Api]-?: (...args: Parameters<Remote<Api>[Name]>) => void };

export class Line<Api> {
  /** The other end's functions. */
  readonly remote = functions<Remote<Api>>((name, args) => this.#ask(name, args));
  readonly tell = functions<Told<Api>>((name, args) => this.#post({ type: "call", id: null, name, args }));
  readonly #local: Record<string, (...args: unknown[]) => unknown>;
  readonly #post: (packet: Packet) => void;
  readonly #waiting: Record<number, { resolve(value: unknown): void; reject(error: Error): void }> =
    Object.create(null);
  #lastId = 0;
  #closedBy?: string;

  constructor(local: object, post: (packet: Packet) => void) {
    this.#local = local as never;
    this.#post = post;
  }

  receive(packet: Packet): void {
    if (this.#closedBy !== undefined) return;
    if (packet.type === "call") return void this.#answer(packet);
    if (packet.type === "result") this.#waiting[packet.id]?.resolve(packet.value);
    else this.#waiting[packet.id]?.reject(new Error(packet.text));
    Reflect.deleteProperty(this.#waiting, packet.id);
  }

  /** Fails the calls that are open, and all later ones, with this reason. */
  close(reason: string): void {
    this.#closedBy = reason;
    for (const { reject } of Object.values(this.#waiting)) reject(new Error(reason));
  }

  #ask(name: string, args: unknown[]): Promise<unknown> {
    return new Promise((resolve, reject) => {
      if (this.#closedBy !== undefined) throw new Error(this.#closedBy);
      this.#waiting[++this.#lastId] = { resolve, reject };
      this.#post({ type: "call", id: this.#lastId, name, args });
    });
  }

  async #answer({ id, name, args }: Extract<Packet, { type: "call" }>): Promise<void> {
    try {
      let value: unknown = apply(this.#local[name] as () => unknown, this.#local, args);
      // Awaiting a plain value would hand it to a `then` that the View has put on Object.prototype.
      if (typeof value === "object" && value && getPrototypeOf(value) === PROMISE) value = await value;
      if (id !== null) this.#post({ type: "result", id, value });
    } catch (error) {
      if (id === null) throw error;
      this.#post({ type: "error", id, text: messageOf(error) });
    }
  }
}

/** An object with a function under every name except `then`, which would make it look like a promise. */
function functions<Api extends object>(call: (name: string, args: unknown[]) => unknown): Api {
  return new Proxy({} as Api, {
    get: (_target, name: string) => (name === "then" ? undefined : (...args: unknown[]) => call(name, args)),
  });
}

/** Reads a packet that came as JSON, which has turned each argument that was left out into `null`. */
export function parsePacket(json: string): Packet {
  const packet: Packet = JSON.parse(json);
  return packet.type === "call" ? { ...packet, args: packet.args.map((arg) => arg ?? undefined) } : packet;
}
