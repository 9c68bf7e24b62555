import { randomUUID } from "node:crypto";
import { StreamableHTTPServerTransport } from "@modelcontextprotocol/sdk/server/streamableHttp.js";

/** An HTTP handler that keeps a 1.x server for each session, until `forget` is called. */
export function withSessions(createServer) {
  const open = new Map();
  const sessions = {
    begun: 0,
    forget: () => open.clear(),
    async handle(request, response) {
      const id = request.headers["mcp-session-id"];
      if (id)
        return open.has(id) ? open.get(id).handleRequest(request, response) : response.writeHead(404).end();
      const transport = new StreamableHTTPServerTransport({
        sessionIdGenerator: randomUUID,
        onsessioninitialized: (begun) => (sessions.begun++, open.set(begun, transport)),
      });
      await (await createServer()).connect(transport);
      return transport.handleRequest(request, response);
    },
  };
  return sessions;
}
