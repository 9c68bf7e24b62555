// A View's policy lets it connect to nothing, and the probe passes its requests and sockets to the host as
// Connections. A context without a probe would bypass the gate, but this way the browser blocks it.
import { randomId } from "../../values/random";

export type SocketData = string | Uint8Array<ArrayBuffer>;

/** A request as the View made it. It may hold an API key, so it is never recorded. */
export interface ViewRequest {
  method: string;
  url: string;
  headers: [string, string][];
  body: Uint8Array<ArrayBuffer>;
  init?: Pick<Request, "mode" | "credentials" | "cache" | "redirect" | "integrity">;
  /** Present for a WebSocket. */
  protocols?: string[];
}

export type ResponseHead = Pick<Response, "status"> &
  Partial<Pick<Response, "statusText" | "url" | "type" | "redirected">> & { headers: [string, string][] };

export type NetworkEvent =
  | { type: "response"; head: ResponseHead }
  | { type: "open"; protocol: string }
  | { type: "data"; data: SocketData }
  | { type: "close"; code?: number; reason?: string }
  | { type: "failure" };

/** One request or one WebSocket. Its last event is `close` or `failure`. */
export interface Connection {
  next(): Promise<NetworkEvent>;
  send(data: SocketData): void;
  close(): void;
}

export type Connect = (request: ViewRequest) => Connection;

export function isLast({ type }: NetworkEvent): boolean {
  return type === "close" || type === "failure";
}

/** The socket on which Vite's dev server tells a page to reload. It is no part of the app. */
export function isDevServerSocket({ protocols = [] }: ViewRequest): boolean {
  return protocols.some((protocol) => protocol.startsWith("vite-"));
}

/** Connections as functions that a Line can carry. */
export interface NetworkApi {
  connect(id: string, request: ViewRequest): void;
  next(id: string): Promise<NetworkEvent>;
  send(id: string, data: SocketData): void;
  close(id: string): void;
}

/** The serving end. `open` holds the Connections that have not ended. */
export function serveConnections(connect: Connect, open = new Map<string, Connection>()): NetworkApi {
  return {
    connect: (id, request) => void open.set(id, connect(request)),
    async next(id) {
      const event = (await open.get(id)?.next()) ?? { type: "failure" };
      if (isLast(event)) open.delete(id);
      return event;
    },
    send: (id, data) => open.get(id)?.send(data),
    close(id) {
      open.get(id)?.close();
      open.delete(id);
    },
  };
}

/** The client end, which turns a `NetworkApi` back into Connections. */
export function connectThrough(api: NetworkApi): Connect {
  return (request) => {
    const id = randomId();
    api.connect(id, request);
    return {
      next: () => api.next(id).catch(() => ({ type: "failure" })),
      send: (data) => api.send(id, data),
      close: () => api.close(id),
    };
  };
}

/** Builds a `NetworkApi` from the other end of a Line. Only `next` waits for a reply. */
export function networkOf(tell: Omit<NetworkApi, "next">, next: NetworkApi["next"]): NetworkApi {
  const { connect, send, close } = tell;
  return { connect, send, close, next };
}
