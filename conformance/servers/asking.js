// A server whose tools ask the client for input, in whichever way the protocol's era does that.
import { readFileSync } from "node:fs";
import { inputRequired, McpServer } from "@modelcontextprotocol/server";

const specimen = (path) => readFileSync(new URL(`../specimens/${path}`, import.meta.url), "utf8");
const REQUESTS = {
  elicits: inputRequired.elicit({
    message: "Pack for rain?",
    requestedSchema: { type: "object", properties: {} },
  }),
  samples: inputRequired.createMessage({
    messages: [{ role: "user", content: { type: "text", text: "Name the list." } }],
    maxTokens: 20,
  }),
  roots: inputRequired.listRoots(),
};

/** Each tool's result holds the answer that it got. With `fails` in the call's `_meta`, the result is an error. */
export function createAskingServer() {
  const server = new McpServer({ name: "asking", version: "1" });
  const tool = { annotations: { readOnlyHint: true }, _meta: { ui: { resourceUri: "ui://view" } } };
  for (const [name, request] of Object.entries(REQUESTS)) {
    server.registerTool(name, tool, ({ mcpReq: { inputResponses, _meta } }) => {
      if (!inputResponses) return inputRequired({ inputRequests: { only: request } });
      const answer = inputResponses.only;
      return { ...JSON.parse(specimen("result.json")), isError: _meta?.fails, _meta: { answer } };
    });
  }
  server.registerTool("insists", {}, () => inputRequired({ inputRequests: { only: REQUESTS.elicits } }));
  server.registerResource("view", "ui://view", {}, ({ href }) => ({
    contents: [{ uri: href, mimeType: "text/html;profile=mcp-app", text: specimen("sound/complete.html") }],
  }));
  return server;
}
