import { McpServer } from "@modelcontextprotocol/server";
import { RenderStore } from "./render-store";
import { registerResources } from "./resources";
import { registerTools } from "./tools";

/** All servers behind one endpoint must share `renders`, or a link would stop working when its request ends. */
export function createArchitectureServer(
  loadView: () => Promise<string>,
  renders = new RenderStore(),
): McpServer {
  const server = new McpServer({ name: "viewlab-architecture", version: "1.0.0" });
  registerTools(server, renders);
  registerResources(server, loadView, renders);
  return server;
}
