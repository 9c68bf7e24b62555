// An app in development: Vite serves the Views' modules, and an MCP server names them. It prints its address.
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { toNodeHandler } from "@modelcontextprotocol/node";
import { createMcpHandler, McpServer } from "@modelcontextprotocol/server";
import react from "@vitejs/plugin-react";
import { createServer as createVite } from "vite";
import * as z from "zod";

const MIME_TYPE = "text/html;profile=mcp-app";
const http = createServer().listen(Number(process.env.PORT ?? 0), "127.0.0.1");
await once(http, "listening");
const host = `127.0.0.1:${http.address().port}`;
const origin = `http://${host}`;

const vite = await createVite({
  configFile: false,
  logLevel: "silent",
  cacheDir: "node_modules/.vite",
  appType: "custom",
  plugins: [react()],
  server: { middlewareMode: true, ws: { server: http } },
});

/** A View has no address of its own, so each of Vite's needs the origin in front. */
async function pageOf(name) {
  const html = await vite.transformIndexHtml(`/${name}.html`, readFileSync(`${name}.html`, "utf8"));
  return html.replace(/(src=|from )"\//g, `$1"${origin}/`);
}

function createMcpServer() {
  const server = new McpServer({ name: "shopping", version: "1" });
  for (const name of ["plain", "react"]) {
    const uri = `ui://shopping/${name}.html`;
    const csp = { resourceDomains: [origin], connectDomains: [`ws://${host}`] };
    server.registerResource(name, uri, { mimeType: MIME_TYPE }, async () => ({
      contents: [{ uri, mimeType: MIME_TYPE, text: await pageOf(name), _meta: { ui: { csp } } }],
    }));
    const tool = {
      title: "Show the list",
      description: "Shows a shopping list.",
      inputSchema: z.object({ title: z.string().default("Picnic") }),
      annotations: { readOnlyHint: true, destructiveHint: false, openWorldHint: false },
      _meta: { ui: { resourceUri: uri } },
    };
    server.registerTool(name, tool, ({ title }) => ({
      content: [{ type: "text", text: `${title}: bread, lemonade` }],
      structuredContent: { items: ["Bread", "Lemonade"] },
    }));
  }
  return server;
}

const mcp = toNodeHandler(createMcpHandler(createMcpServer));
http.on("request", (request, response) =>
  request.url === "/mcp" ? mcp(request, response) : vite.middlewares(request, response),
);
console.log(`${origin}/mcp`);
