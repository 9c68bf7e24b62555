import { once } from "node:events";
import { createServer as createHttpServer } from "node:http";
import type { AddressInfo } from "node:net";
import { NodeStreamableHTTPServerTransport } from "@modelcontextprotocol/node";
import { createServer } from "@modelcontextprotocol/server-basic-vanillajs";

/** The official basic-vanillajs app on loopback. It bundles an older SDK, which `createMcpHandler` cannot serve. */
export async function serveBasicApp() {
  const listener = createHttpServer(async (request, response) => {
    const sessionless = new NodeStreamableHTTPServerTransport();
    await createServer().connect(sessionless);
    response.once("close", () => sessionless.close());
    await sessionless.handleRequest(request, response);
  });
  await once(listener.listen(0, "127.0.0.1"), "listening");
  return {
    url: `http://127.0.0.1:${(listener.address() as AddressInfo).port}/mcp`,
    close: () => listener.close().closeAllConnections(),
  };
}
