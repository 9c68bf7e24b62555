import { Line, parsePacket } from "../values/line";
import type { Command } from "./job";

const GONE = "The viewlab command that served this page is no longer running.";

/** The command that served this page. */
export interface Relay {
  token: string;
  /** Distinguishes jobs when one page has several at a time. */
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
    socket.onerror = () => reject(new Error(GONE));
  });
}

/** `page` holds the functions that the command may call. */
export async function connectToCommand(relay: Relay, page: object = {}): Promise<Line<Command>> {
  const socket = await openSocket(relay, "command");
  const line = new Line<Command>(page, (packet) => socket.send(JSON.stringify(packet)));
  socket.onmessage = ({ data }) => line.receive(parsePacket(data));
  socket.onclose = () => line.close(GONE);
  return line;
}
