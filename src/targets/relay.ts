import { createBirpc, type BirpcReturn } from "birpc";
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

export function openSocket(relay: Relay, path: string): Promise<WebSocket> {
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
