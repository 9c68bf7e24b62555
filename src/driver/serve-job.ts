import { createRequire } from "node:module";
import { join } from "node:path";
import type { WebSocket } from "ws";
import type { Command, Runner } from "../targets/job";
import { Line, parsePacket, type Remote } from "../values/line";
import { serveSite, type RelayRoutes, type Site } from "./site";
import type { Upstream } from "./upstream";

/** Resolved through the package's own name, which works wherever the bundler puts this code. */
export const SITE_DIRECTORY = join(
  createRequire(import.meta.url).resolve("mcp-viewlab/package.json"),
  "../dist/site",
);

export type Page = Remote<Runner>;

interface Options {
  port?: number;
  onConnect?(page: Page): void;
  onDisconnect?(page: Page): void;
}

/** Serves the site with a line to the command, and to the user's server if there is one. */
export function serveJob(
  command: Partial<Command>,
  upstream: Upstream | undefined,
  options: Options,
): Promise<Site> {
  return serveSite(SITE_DIRECTORY, routesOf(command, upstream, options), options.port);
}

export function routesOf(command: Partial<Command>, upstream?: Upstream, options: Options = {}): RelayRoutes {
  function connect(socket: WebSocket): void {
    const line = new Line<Runner>(command, (packet) => socket.send(JSON.stringify(packet)));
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
