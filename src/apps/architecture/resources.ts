import { registerAppResource, RESOURCE_MIME_TYPE } from "@modelcontextprotocol/ext-apps/server";
import { ResourceNotFoundError, ResourceTemplate, type McpServer } from "@modelcontextprotocol/server";
import { readRegistry, REGISTRY_NAMES, REGISTRY_PURPOSES, type RegistryName } from "./description/registries";
import { jsonSchema } from "./description/schema";
import { KEPT_RENDERS, type RenderStore } from "./render-store";
import { SVG_MIME_TYPE } from "./svg/markup";

export const VIEW_URI = "ui://architecture/view.html";

export function registryUri(name: RegistryName): string {
  return `architecture://registries/${name}`;
}

export function renderUri(id: string): string {
  return `architecture://render/${id}`;
}

export function registerResources(
  server: McpServer,
  loadView: () => Promise<string>,
  renders: RenderStore,
): void {
  function registerJson(name: string, uri: string, description: string, read: () => object): void {
    const mimeType = "application/json";
    server.registerResource(name, uri, { description, mimeType }, () => ({
      contents: [{ uri, mimeType, text: JSON.stringify(read()) }],
    }));
  }

  registerJson("schema", "architecture://schema", "The JSON Schema of a description.", jsonSchema);
  for (const name of REGISTRY_NAMES)
    registerJson(name, registryUri(name), REGISTRY_PURPOSES[name], () => readRegistry(name));

  server.registerResource(
    "render",
    new ResourceTemplate(renderUri("{id}"), { list: undefined }),
    {
      description: `A large diagram that render linked to. The last ${KEPT_RENDERS} are kept.`,
      mimeType: SVG_MIME_TYPE,
    },
    ({ href: uri }, { id }) => {
      const text = renders.get(String(id));
      if (text !== undefined) return { contents: [{ uri, mimeType: SVG_MIME_TYPE, text }] };
      throw new ResourceNotFoundError(
        uri,
        `${uri} is unknown or has expired: only the last ${KEPT_RENDERS} are kept. Call render again.`,
      );
    },
  );

  registerAppResource(server, "Architecture diagram", VIEW_URI, {}, async () => ({
    contents: [
      {
        uri: VIEW_URI,
        mimeType: RESOURCE_MIME_TYPE,
        text: await loadView(),
        _meta: { ui: { prefersBorder: true } },
      },
    ],
  }));
}
