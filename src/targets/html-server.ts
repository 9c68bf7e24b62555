import { registerAppResource, RESOURCE_MIME_TYPE } from "@modelcontextprotocol/ext-apps/server";
import { McpServer, type CallToolResult } from "@modelcontextprotocol/server";
import { PLACEHOLDER_KEY } from "../trace/tools";

/** A server around a bare HTML file: one tool that shows it, and an empty success for any other call. */
export function createHtmlServer(
  toolName: string,
  { name, html }: { name: string; html: string },
  result?: CallToolResult,
): McpServer {
  const uri = `ui://viewlab/${encodeURIComponent(name)}`;
  const server = new McpServer({ name: "viewlab-html", version: "1.0.0" }, { capabilities: { tools: {} } });
  registerAppResource(server, "View", uri, {}, () => ({
    contents: [{ uri, mimeType: RESOURCE_MIME_TYPE, text: html }],
  }));

  // `registerTool` is not used, since the SDK would then reject calls to the other tools of the View's real
  // server.
  server.server.setRequestHandler("tools/list", () => ({
    tools: [{ name: toolName, inputSchema: { type: "object" }, _meta: { ui: { resourceUri: uri } } }],
  }));
  server.server.setRequestHandler("tools/call", ({ params }): CallToolResult => {
    if (params.name !== toolName)
      return placeholder([], `An HTML file has no server, so "${params.name}" got an empty result.`);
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
