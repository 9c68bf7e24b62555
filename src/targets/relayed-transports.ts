// Transports that reach a server through the relay. A page that no command serves never loads this file.
import {
  StreamableHTTPClientTransport,
  type JSONRPCMessage,
  type Transport,
} from "@modelcontextprotocol/client";
import { JSONRPCMessageSchema } from "@modelcontextprotocol/core";
import { tryParse } from "../values/json";
import { openSocket, urlOf, type Relay } from "./relay";

export function relayedHttp(relay: Relay): Transport {
  return new StreamableHTTPClientTransport(urlOf(relay, "http"));
}

/** One socket is one server process, and each frame a line of its standard input or output. */
export class RelayedStdio implements Transport {
  onmessage?: Transport["onmessage"];
  onclose?: () => void;
  readonly #relay: Relay;
  #socket?: WebSocket;

  constructor(relay: Relay) {
    this.#relay = relay;
  }

  async start(): Promise<void> {
    this.#socket = await openSocket(this.#relay, "stdio");
    this.#socket.onclose = () => this.onclose?.();
    this.#socket.onmessage = ({ data }) => {
      // Hosts skip whatever else a server prints.
      const message = JSONRPCMessageSchema.safeParse(tryParse(data)).data;
      if (message) this.onmessage?.(message);
    };
  }

  async send(message: JSONRPCMessage): Promise<void> {
    this.#socket?.send(JSON.stringify(message));
  }

  async close(): Promise<void> {
    this.#socket?.close();
  }
}
