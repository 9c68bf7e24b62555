import type { PendingWork } from "../pending-work";
import type { Connect, Connection, NetworkEvent, SocketData } from "./connection";
import { STREAM_PATIENCE_MS } from "./fetch";

const STATES = { CONNECTING: 0, OPEN: 1, CLOSING: 2, CLOSED: 3 };
const [NO_CODE, ABNORMAL] = [1005, 1006];

/** A class that does what `WebSocket` does, over a Connection. */
export function socketsOver(connect: Connect, work: PendingWork): unknown {
  class WebSocket extends EventTarget {
    readonly url: string;
    readonly bufferedAmount = 0;
    readonly extensions = "";
    protocol = "";
    binaryType: BinaryType = "blob";
    readyState = STATES.CONNECTING;
    readonly #connection: Connection;
    /** The next event. For a short time after the socket opens or sends, it counts as pending work. */
    #nextEvent!: Promise<NetworkEvent>;
    /** Chains the sends to keep them in order, since a Blob takes time to read. */
    #sent: Promise<unknown> = Promise.resolve();

    constructor(address: string | URL, protocols: string | string[] = []) {
      super();
      this.url = new Request(address).url.replace(/^http/, "ws");
      const request = { method: "GET", url: this.url, headers: [], body: new Uint8Array() };
      this.#connection = connect({ ...request, protocols: [protocols].flat() });
      for (const type of ["open", "message", "error", "close"])
        this.addEventListener(type, (event) =>
          (Reflect.get(this, `on${type}`) as EventListener | null)?.call(this, event),
        );
      void this.#listen();
    }

    send(data: string | Blob | BufferSource): void {
      if (this.readyState === STATES.CONNECTING)
        throw new DOMException("The WebSocket is still in the CONNECTING state.", "InvalidStateError");
      if (this.readyState !== STATES.OPEN) return;
      const reading = dataOf(data);
      this.#sent = this.#sent.then(async () => this.#connection.send(await reading));
      void work.track(this.#nextEvent, STREAM_PATIENCE_MS);
    }

    close(code = NO_CODE, reason = ""): void {
      if (this.readyState >= STATES.CLOSING) return;
      this.readyState = STATES.CLOSING;
      this.#sent = this.#sent.then(() => {
        this.#connection.close();
        this.#end(code, reason);
      });
    }

    async #listen(): Promise<void> {
      this.#nextEvent = work.track(this.#connection.next());
      for (;;) {
        const event = await this.#nextEvent;
        if (this.readyState >= STATES.CLOSING) return;
        if (event.type === "close") return this.#end(event.code ?? NO_CODE, event.reason ?? "");
        if (event.type === "failure") return this.#end(ABNORMAL, "");
        this.#nextEvent = this.#connection.next();
        if (event.type === "open") this.#open(event.protocol);
        if (event.type === "data") this.#receive(event.data);
      }
    }

    #open(protocol: string): void {
      Object.assign(this, { protocol, readyState: STATES.OPEN });
      void work.track(this.#nextEvent, STREAM_PATIENCE_MS);
      this.dispatchEvent(new Event("open"));
    }

    #receive(raw: SocketData): void {
      const data = typeof raw === "string" ? raw : this.binaryType === "blob" ? new Blob([raw]) : raw.buffer;
      this.dispatchEvent(new MessageEvent("message", { data, origin: new URL(this.url).origin }));
    }

    #end(code: number, reason: string): void {
      this.readyState = STATES.CLOSED;
      if (code === ABNORMAL) this.dispatchEvent(new Event("error"));
      this.dispatchEvent(new CloseEvent("close", { code, reason, wasClean: code !== ABNORMAL }));
    }
  }
  Object.assign(WebSocket.prototype, STATES, { onopen: null, onmessage: null, onerror: null, onclose: null });
  return Object.assign(WebSocket, STATES);
}

async function dataOf(data: string | Blob | BufferSource): Promise<SocketData> {
  const isBinary = data instanceof Blob || data instanceof ArrayBuffer || ArrayBuffer.isView(data);
  return isBinary ? new Uint8Array(await new Blob([data]).arrayBuffer()) : String(data);
}
