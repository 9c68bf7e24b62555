// Vite's dev server sends updates to a page over a socket. A View has no address, so it cannot reload itself
// as a normal page would. The host therefore holds the real socket, and gives the View a stand-in that is
// always open.
import { isLast, type Connect, type Connection, type ViewRequest } from "../probe/network/connection";
import { Inbox } from "../probe/network/inbox";
import { dig, stringAt } from "../values/json";
import { atMost, delay } from "./delay";

/** How often to check whether a stopped dev server is back. */
const POLL_MS = 500;
/** How long to wait for a ping. A server that listens before Vite is ready may never answer. */
const PING_MS = 2000;

export interface DevServerOptions {
  /** Absent if the View may not reach the socket. */
  connect?: Connect;
  /** Whether the View gets hot module updates. In a check or a test, its code must not change. */
  hotUpdates: boolean;
  /** The code that the View has loaded is out of date, so it has to be mounted again. */
  onReload?(): void;
  /** A file could not be compiled. */
  onError(error: unknown): void;
}

export function devServerSocket(request: ViewRequest, options: DevServerOptions): Connection {
  const { connect, hotUpdates, onReload, onError } = options;
  const inbox = new Inbox([
    { type: "open", protocol: request.protocols?.[0] ?? "" },
    { type: "data", data: JSON.stringify({ type: "connected" }) },
  ]);
  let socket: Connection | undefined;
  let closed = false;
  let hasFailed = false;

  function reload(): void {
    if (!closed) onReload?.();
  }

  function hear(data: unknown): void {
    const message = parsed(data);
    const type = stringAt(message, "type");
    if (type === "error") onError(dig(message, "err"));
    // If a module did not compile, the View may never have started. An update would then have nothing to
    // replace, so the View is reloaded.
    if (type === "full-reload" || (type === "update" && hasFailed && hotUpdates)) reload();
    else if (hotUpdates && type !== "connected" && typeof data === "string")
      inbox.put({ type: "data", data });
    hasFailed ||= type === "error";
  }

  /** Reads a socket until it ends, and says whether it ever opened. */
  async function listen(opened: Connection): Promise<boolean> {
    socket = opened;
    let wasOpen = false;
    for (let event = await opened.next(); !isLast(event); event = await opened.next()) {
      wasOpen ||= event.type === "open";
      if (event.type === "data") hear(event.data);
    }
    return wasOpen;
  }

  async function reloadOnRestart(open: Connect): Promise<void> {
    // A restarted server has a new token. Without a token, it accepts only the `vite-ping` protocol.
    const ping = { ...request, url: request.url.replace(/\?.*/s, ""), protocols: ["vite-ping"] };
    for (await delay(POLL_MS); !closed; await delay(POLL_MS)) {
      socket = open(ping);
      const event = await atMost(PING_MS, socket.next());
      socket.close();
      if (event?.type === "open") return reload();
    }
  }

  if (connect)
    void listen(connect(request)).then((wasOpen) =>
      wasOpen && hotUpdates ? reloadOnRestart(connect) : undefined,
    );
  return {
    next: () => inbox.next(),
    // Nothing is passed on to the server, so no consent is needed. Vite's client sends `vite:invalidate` when
    // a module cannot accept its update.
    send: (data) => void (hotUpdates && stringAt(parsed(data), "event") === "vite:invalidate" && reload()),
    close() {
      closed = true;
      socket?.close();
    },
  };
}

function parsed(data: unknown): unknown {
  try {
    return JSON.parse(String(data));
  } catch {
    return undefined;
  }
}
