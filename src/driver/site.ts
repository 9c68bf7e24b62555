import { randomBytes, timingSafeEqual } from "node:crypto";
import { once } from "node:events";
import { createServer, type IncomingMessage, type RequestListener } from "node:http";
import type { AddressInfo } from "node:net";
import { WebSocketServer, type WebSocket } from "ws";
import { serveFiles } from "./site-files";

/** What the page may reach under /relay/, by the rest of the path. */
export interface RelayRoutes {
  sockets: Record<string, ((socket: WebSocket) => void) | undefined>;
  requests: Record<string, RequestListener | undefined>;
}

export interface Site {
  /** The address of one of the site's pages, with the token that opens the relay. */
  urlOf(page: string): string;
  close(): void;
}

/** Serves the built site on loopback, and the relay to those of its pages that hold this run's token. */
export async function serveSite(directory: string, routes: RelayRoutes, port = 0): Promise<Site> {
  const token = randomBytes(24).toString("base64url");
  const sockets = new WebSocketServer({ noServer: true, maxPayload: 0 });
  const server = createServer();
  await once(server.listen(port, "127.0.0.1"), "listening");
  const taken = (server.address() as AddressInfo).port;
  const hosts = ["127.0.0.1", "localhost"].map((name) => `${name}:${taken}`);
  const serveFile = serveFiles(directory, hosts, taken);

  /**
   * Returns the relay route of a request, or "" to refuse it. The Host check stops DNS rebinding. The other
   * checks stop other sites and Views, whose GET requests may have no Origin.
   */
  function relayPathOf({ url = "", headers }: IncomingMessage): string {
    const [, path = "", offered = ""] = /^\/relay\/(\w+)\?token=([\w-]{32})$/.exec(url) ?? [];
    const { host = "", origin = `http://${host}`, "sec-fetch-site": site = "same-origin" } = headers;
    const ownPage = hosts.includes(host) && origin === `http://${host}` && site === "same-origin";
    return path && ownPage && timingSafeEqual(Buffer.from(offered), Buffer.from(token)) ? path : "";
  }

  server.on("request", (request, response) => {
    const handle = request.url?.startsWith("/relay/") ? routes.requests[relayPathOf(request)] : serveFile;
    if (handle) handle(request, response);
    else response.writeHead(403).end();
  });
  server.on("upgrade", (request, socket, head) => {
    const accept = routes.sockets[relayPathOf(request)];
    if (accept)
      sockets.handleUpgrade(request, socket, head, (opened) =>
        accept(opened.on("error", () => opened.terminate())),
      );
    else socket.on("error", () => socket.destroy()).end("HTTP/1.1 403 Forbidden\r\n\r\n");
  });

  return {
    urlOf: (page) => `http://${hosts[0]}/${page}#token=${token}`,
    close() {
      for (const socket of sockets.clients) socket.terminate();
      server.close();
      server.closeAllConnections();
    },
  };
}
