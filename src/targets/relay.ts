import {
  StreamableHTTPClientTransport,
  type JSONRPCMessage,
  type Transport,
} from "@modelcontextprotocol/client";
import { JSONRPCMessageSchema } from "@modelcontextprotocol/core";
import { createBirpc, type BirpcReturn } from "birpc";
import { tryParse } from "../values/json";
import type { Command, Runner } from "./job";

/** The command that served this page. */
export interface Relay {
  token: string;
  /** Tells apart the jobs that one page has at a time. */
  line?: number;
}

/** The token travels in the fragment, which reaches neither a server's log nor a View. */
export function findRelay(): Relay | undefined {
  const token = new URLSearchParams(location.hash.slice(1)).get("token");
  return token ? { token } : undefined;
}

export function urlOf({ token, line }: Relay, path: string): URL {
  return new URL(`/relay/${path}${line ?? ""}?token=${encodeURIComponent(token)}`, location.href);
}

function openSocket(relay: Relay, path: string): Promise<WebSocket> {
  const socket = new WebSocket(urlOf(relay, path).href.replace(/^http/, "ws"));
  return new Promise((resolve, reject) => {
    socket.onopen = () => resolve(socket);
    socket.onerror = () =>
      reject(new Error("The viewlab command that served this page is no longer running."));
  });
}

export async function connectToCommand(relay: Relay, runner: Runner): Promise<BirpcReturn<Command, Runner>> {
  const socket = await openSocket(relay, "command");
  return createBirpc<Command, Runner>(runner, {
    timeout: -1,
    eventNames: ["progress", "save", "interim", "finish"],
    post: (data) => socket.send(data),
    on: (receive) => (socket.onmessage = (event) => receive(event.data)),
    serialize: JSON.stringify,
    deserialize: JSON.parse,
  });
}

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
