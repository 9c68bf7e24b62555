import { createRequire } from "node:module";
import { join } from "node:path";
import { createBirpc, type BirpcReturn } from "birpc";
import type { WebSocket } from "ws";
import type { Command, Runner } from "../targets/job";
import { serveSite, type RelayRoutes, type Site } from "./site";
import type { Upstream } from "./upstream";

/** Found through the package's own name, which holds wherever the bundler puts this code. */
export const SITE_DIRECTORY = join(
  createRequire(import.meta.url).resolve("mcp-viewlab/package.json"),
  "../dist/site",
);

export type Page = BirpcReturn<Runner, Partial<Command>>;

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
    const page = createBirpc<Runner, Partial<Command>>(command, {
      timeout: -1,
      post: (data) => socket.send(data),
      on: (receive) => socket.on("message", (data) => receive(String(data))),
      serialize: JSON.stringify,
      deserialize: JSON.parse,
    });
    socket.on("close", () => options.onDisconnect?.(page));
    options.onConnect?.(page);
  }
  return {
    sockets: { ...upstream?.routes.sockets, command: connect },
    requests: { ...upstream?.routes.requests },
  };
}
