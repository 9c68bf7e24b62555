import { McpServer } from "@modelcontextprotocol/server";
import { RenderStore } from "./render-store";
import { registerResources } from "./resources";
import { registerTools } from "./tools";

/** Servers that answer for one endpoint must share their `renders`, or a link dies with the request that made it. */
export function createArchitectureServer(
  loadView: () => Promise<string>,
  renders = new RenderStore(),
): McpServer {
  const server = new McpServer({ name: "viewlab-architecture", version: "1.0.0" });
  registerTools(server, renders);
  registerResources(server, loadView, renders);
  return server;
}
