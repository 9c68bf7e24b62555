import {
  registerAppResource,
  registerAppTool,
  RESOURCE_MIME_TYPE,
} from "@modelcontextprotocol/ext-apps/server";
import { McpServer } from "@modelcontextprotocol/server";
import * as z from "zod";

const VIEW_URI = "ui://mermaid/view.html";

const EXAMPLE = `sequenceDiagram
  participant Model
  participant Host
  participant View
  participant Server
  View->>Host: ui/initialize
  Host-->>View: capabilities and context
  loop while the model writes
    Model->>Host: delta
    Host->>View: tool-input-partial
  end
  Host->>View: tool-input
  Host->>Server: tools/call
  Server-->>Host: result
  Host->>View: tool-result`;

const inputSchema = z.object({
  title: z
    .string()
    .optional()
    .meta({ description: "A heading for the diagram", examples: ["The life of an MCP App"] }),
  code: z
    .string()
    .min(1)
    .meta({ description: "Mermaid source, without a Markdown fence", examples: [EXAMPLE] }),
});

/** The View is passed in, since a page fetches it and a process reads it from disk. */
export function createMermaidServer(loadView: () => Promise<string>): McpServer {
  const server = new McpServer({ name: "viewlab-mermaid", version: "1.0.0" });

  registerAppTool(
    server,
    "render-mermaid",
    {
      title: "Render a Mermaid diagram",
      description: "Shows the user a Mermaid diagram, which is drawn while you write it.",
      inputSchema,
      annotations: { readOnlyHint: true },
      _meta: { ui: { resourceUri: VIEW_URI } },
    },
    ({ title, code }) => ({
      content: [{ type: "text", text: `${title ?? "Diagram"}:\n\n\`\`\`mermaid\n${code}\n\`\`\`` }],
    }),
  );

  registerAppResource(server, "Mermaid diagram", VIEW_URI, {}, async () => ({
    contents: [
      {
        uri: VIEW_URI,
        mimeType: RESOURCE_MIME_TYPE,
        text: await loadView(),
        _meta: { ui: { prefersBorder: true } },
      },
    ],
  }));
  return server;
}
