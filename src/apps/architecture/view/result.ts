import type { CallToolResult } from "@modelcontextprotocol/client";
import type { App } from "@modelcontextprotocol/ext-apps";

export function textOf({ content = [] }: CallToolResult): string {
  return content.flatMap((block) => (block.type === "text" ? block.text : [])).join("\n");
}

/** The SVG of a result, inline or behind its link. There is none if the host stripped it, or the link has expired. */
export async function svgOf(
  result: CallToolResult,
  app: App,
  signal: AbortSignal,
): Promise<string | undefined> {
  const inline = textOf(result);
  if (isSvg(inline)) return inline;
  const link = result.content?.find((block) => block.type === "resource_link");
  if (!link || !app.getHostCapabilities()?.serverResources) return undefined;
  try {
    const { contents } = await app.readServerResource({ uri: link.uri }, { signal });
    return contents.flatMap((content) => ("text" in content ? content.text : [])).find(isSvg);
  } catch {
    return undefined;
  }
}

function isSvg(text: string): boolean {
  return text.startsWith("<svg");
}
