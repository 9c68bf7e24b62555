import { registerAppTool } from "@modelcontextprotocol/ext-apps/server";
import type { CallToolResult, McpServer, ToolAnnotations } from "@modelcontextprotocol/server";
import * as z from "zod";
import example from "../../../recordings/architecture/minimal.ir.json";
import { FAMILY_NAMES } from "./description/colors";
import { readRegistry, REGISTRY_NAMES, REGISTRY_PURPOSES } from "./description/registries";
import { jsonSchema } from "./description/schema";
import { validate, type Rejection } from "./description/validate";
import { render } from "./render";
import type { RenderStore } from "./render-store";
import { registryUri, renderUri, VIEW_URI } from "./resources";
import { SVG_MIME_TYPE } from "./svg/markup";

/** From this size on, an SVG costs the model more context than it is worth, so it is returned as a link. */
const INLINE_LIMIT_BYTES = 25_000;
const GUIDANCE =
  "Call get_schema for the structure, and get_registry for the allowed sub-layers, colors and icons.";

/** App directories require every hint to be stated, and Claude's also requires the title among the annotations. */
function titled(title: string): { title: string; annotations: ToolAnnotations } {
  return { title, annotations: { title, readOnlyHint: true, destructiveHint: false, openWorldHint: false } };
}

// The input schema is loose, because the full one would be sent to the model on every turn. The model can fetch it
// with get_schema instead.
const ir = z
  .looseObject({}, `Must be the description as a JSON object. ${GUIDANCE}`)
  .meta({ description: "The description of the system, as get_schema defines it", examples: [example] });

export function registerTools(server: McpServer, renders: RenderStore): void {
  server.registerTool(
    "get_schema",
    {
      ...titled("Get the description's schema"),
      description:
        "Returns the JSON Schema of the description (`ir`) that validate and render take. Read it before you write one; get_registry explains its sub-layers, colors and icons.",
    },
    () => json(jsonSchema()),
  );

  server.registerTool(
    "validate",
    {
      ...titled("Validate a description"),
      description: `Checks an architecture description without drawing it, and gives each error's path and allowed values. ${GUIDANCE}`,
      inputSchema: z.object({ ir }),
    },
    ({ ir }) => {
      const validation = validate(ir);
      return json(validation.valid ? { valid: true, errors: [] } : { ...validation, help: GUIDANCE });
    },
  );

  registerAppTool(
    server,
    "render",
    {
      ...titled("Render an architecture diagram"),
      description: `Validates the description of a layered system and shows it to the user as a diagram, which is drawn while you write. Returns the SVG as text, or from ${INLINE_LIMIT_BYTES} bytes on as a resource_link. ${GUIDANCE}`,
      inputSchema: z.object({
        ir,
        embedFonts: z
          .boolean()
          .default(false)
          .describe("Embeds the glyphs used, for a file that looks the same everywhere. Adds about 6 KB."),
      }),
      _meta: { ui: { resourceUri: VIEW_URI } },
    },
    async ({ ir, embedFonts }) => {
      const validation = validate(ir);
      if (!validation.valid) return failure(reportOf(validation));
      return deliver(await render(validation.description, embedFonts), renders);
    },
  );

  server.registerTool(
    "list_registries",
    {
      ...titled("List the registries"),
      description:
        "Lists the registries that govern a description's values. Read one with get_registry; get_schema shows where they apply.",
    },
    () =>
      json({
        registries: REGISTRY_NAMES.map((name) => ({
          name,
          description: REGISTRY_PURPOSES[name],
          uri: registryUri(name),
        })),
      }),
  );

  server.registerTool(
    "get_registry",
    {
      ...titled("Get a registry"),
      description:
        "Returns the allowed sub-layers, colors or icons, with what each is for. get_schema shows where they apply.",
      inputSchema: z.object({
        name: z.enum(REGISTRY_NAMES),
        family: z
          .enum(FAMILY_NAMES)
          .optional()
          .describe('Narrows "colors" to one family. Other registries have none.'),
      }),
    },
    ({ name, family }) => json(readRegistry(name, family)),
  );
}

/** Returns the SVG inline or as a link. It is not repeated in `structuredContent`. */
export function deliver(svg: string, renders: RenderStore): CallToolResult {
  const size = new TextEncoder().encode(svg).length;
  if (size < INLINE_LIMIT_BYTES) return text(svg);
  const uri = renderUri(renders.add(svg));
  return {
    content: [{ type: "resource_link", uri, name: "architecture.svg", mimeType: SVG_MIME_TYPE, size }],
  };
}

function reportOf({ errors, omitted }: Rejection): string {
  const lines = errors.map(
    ({ path, message, allowed }) =>
      `- ${path}: ${message}${allowed ? ` Allowed: ${allowed.join(", ")}.` : ""}`,
  );
  return [
    "The description is not valid.",
    ...lines,
    ...(omitted ? [`- and ${omitted} more.`] : []),
    GUIDANCE,
  ].join("\n");
}

function text(content: string): CallToolResult {
  return { content: [{ type: "text", text: content }] };
}

function json(value: object): CallToolResult {
  return text(JSON.stringify(value));
}

function failure(message: string): CallToolResult {
  return { ...text(message), isError: true };
}
