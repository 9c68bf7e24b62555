import { createRequire } from "node:module";
import { join } from "node:path";
import type { WebSocket } from "ws";
import type { Command } from "../targets/job";
import { Line, parsePacket, type Remote } from "../values/line";
import { serveSite, type RelayRoutes, type Site } from "./site";
import type { Upstream } from "./upstream";

/** Resolved through the package's own name, which works wherever the bundler puts this code. */
export const SITE_DIRECTORY = join(
  createRequire(import.meta.url).resolve("mcp-viewlab/package.json"),
  "../dist/site",
);

/** `Page` is what the command may ask of the page. */
interface Options<Page> {
  port?: number;
  onConnect?(page: Remote<Page>): void;
  onDisconnect?(page: Remote<Page>): void;
}

/** Serves the site with a line to the command, and to the user's server if there is one. */
export function serveJob<Page>(
  command: Partial<Command>,
  upstream: Upstream | undefined,
  options: Options<Page>,
): Promise<Site> {
  return serveSite(SITE_DIRECTORY, routesOf(command, upstream, options), options.port);
}

export function routesOf<Page>(
  command: Partial<Command>,
  upstream?: Upstream,
  options: Options<Page> = {},
): RelayRoutes {
  function connect(socket: WebSocket): void {
    const line = new Line<Page>(command, (packet) => socket.send(JSON.stringify(packet)));
    const page = line.remote;
    socket.on("message", (data) => line.receive(parsePacket(String(data))));
    socket.on("close", () => options.onDisconnect?.(page));
    options.onConnect?.(page);
  }
  return {
    sockets: { ...upstream?.routes.sockets, command: connect },
    requests: { ...upstream?.routes.requests },
  };
}
