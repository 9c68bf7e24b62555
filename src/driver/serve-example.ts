import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import {
  localhostHostValidation,
  localhostOriginValidation,
  toNodeHandler,
} from "@modelcontextprotocol/node";
import { createMcpHandler } from "@modelcontextprotocol/server";
import { EXAMPLES, type ExampleName, type ServerFactory } from "../apps/examples";

const ENDPOINT = "/mcp";

export function startExample(name: ExampleName, viewFile: URL | string): Promise<ServerFactory> {
  return EXAMPLES[name].start(() => readFile(viewFile, "utf8"));
}

/** Serves both eras of the protocol over Streamable HTTP, on loopback. */
export async function serveHttp(
  factory: ServerFactory,
  port: number,
): Promise<{ url: string; close(): void }> {
  const handle = toNodeHandler(createMcpHandler(factory));
  // The Host check stops DNS rebinding, and the Origin check stops other sites. Each sends its own refusal.
  const guards = [localhostHostValidation(), localhostOriginValidation()];
  const server = createServer((request, response) => {
    if (!guards.every((admits) => admits(request, response))) return;
    if (request.url?.split("?")[0] === ENDPOINT) void handle(request, response);
    else response.writeHead(404).end(`The MCP endpoint is ${ENDPOINT}.\n`);
  });
  await once(server.listen(port, "127.0.0.1"), "listening");
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}${ENDPOINT}`,
    close: () => server.close().closeAllConnections(),
  };
}
