import { registerAppResource, RESOURCE_MIME_TYPE } from "@modelcontextprotocol/ext-apps/server";
import { McpServer, type CallToolResult } from "@modelcontextprotocol/server";
import { PLACEHOLDER_KEY } from "../host/host-info";

const VIEW_URI = "ui://viewlab/view.html";

/** A server around a bare HTML file: one tool that shows it, and an empty success for any other call. */
export function createHtmlServer(toolName: string, html: string, result?: CallToolResult): McpServer {
  const server = new McpServer({ name: "viewlab-html", version: "1.0.0" }, { capabilities: { tools: {} } });
  registerAppResource(server, "View", VIEW_URI, {}, () => ({
    contents: [{ uri: VIEW_URI, mimeType: RESOURCE_MIME_TYPE, text: html }],
  }));

  // Not `registerTool`, which would reject the names that the View's real server knows.
  server.server.setRequestHandler("tools/list", () => ({
    tools: [{ name: toolName, inputSchema: { type: "object" }, _meta: { ui: { resourceUri: VIEW_URI } } }],
  }));
  server.server.setRequestHandler("tools/call", ({ params: { name } }): CallToolResult => {
    if (name !== toolName)
      return placeholder([], `An HTML file has no server, so "${name}" got an empty result.`);
    const text = `A placeholder from Viewlab for the result of ${toolName}.`;
    return (
      result ??
      placeholder([{ type: "text", text }], "The result was a placeholder; give a real one with --result.")
    );
  });
  return server;
}

function placeholder(content: CallToolResult["content"], explanation: string): CallToolResult {
  return { content, _meta: { [PLACEHOLDER_KEY]: explanation } };
}
