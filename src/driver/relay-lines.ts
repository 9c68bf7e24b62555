import type { WebSocket } from "ws";
import type { RelayRoutes } from "./site";

export interface RelayLine {
  /** The page adds this number to the path of each of the line's routes. */
  number: number;
  close(): void;
}

/**
 * Routes that come and go while a page stays open. Each set has a number of its own, so that a late request can
 * never reach the next job's server.
 */
export class RelayLines {
  readonly routes: RelayRoutes;
  #count = 0;

  constructor(permanent: RelayRoutes = { sockets: {}, requests: {} }) {
    this.routes = permanent;
  }

  open(routes: Partial<RelayRoutes>): RelayLine {
    const number = ++this.#count;
    const { sockets, requests } = this.routes;
    const opened = new Set<WebSocket>();
    for (const [path, handle] of Object.entries(routes.requests ?? {})) requests[path + number] = handle;
    for (const [path, accept] of Object.entries(routes.sockets ?? {}))
      sockets[path + number] = (socket) => (opened.add(socket), accept?.(socket));

    function close(): void {
      for (const path of Object.keys(routes.requests ?? {})) requests[path + number] = undefined;
      for (const path of Object.keys(routes.sockets ?? {})) sockets[path + number] = undefined;
      for (const socket of opened) socket.close();
    }
    return { number, close };
  }
}
