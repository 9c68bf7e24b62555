import type { EmbeddedResource } from "@modelcontextprotocol/server";
import type { Drawing } from "../engine";
import { parseSvg } from "./dom";

export type Format = "svg" | "png";

const PNG_SCALE = 2;
/** The largest canvas that every browser supports. */
const MAX_PNG = { side: 16_000, pixels: 16_000_000 };
const PAPER = { light: "#ffffff", dark: "#1a1b20" };

/** A file for `downloadFile`, which takes its name from the URI. */
export async function fileOf(drawing: Drawing, format: Format, title: string): Promise<EmbeddedResource> {
  const stem =
    title
      .toLowerCase()
      .match(/[\p{L}\p{M}\p{N}]+/gu)
      ?.slice(0, 10)
      .join("-") ?? "diagram";
  const uri = `file:///${stem}.${format}`;
  const text = portableSvg(drawing);
  const body =
    format === "svg"
      ? { mimeType: "image/svg+xml", text }
      : { mimeType: "image/png", blob: await pngOf(text) };
  return { type: "resource", resource: { uri, ...body } };
}

/**
 * Gives the SVG a size, a background and plain colours, because most drawing programs ignore Mermaid's CSS variables.
 */
function portableSvg({ svg: text, dark }: Drawing): string {
  const svg = parseSvg(text);
  const { x, y, width, height } = svg.viewBox.baseVal;
  const paper = dark ? PAPER.dark : PAPER.light;
  const ground = document.createElementNS(svg.namespaceURI, "rect");
  for (const [name, value] of Object.entries({ x, y, width, height, fill: paper }))
    ground.setAttribute(name, String(value));
  svg.prepend(ground);
  svg.setAttribute("width", String(width));
  svg.setAttribute("height", String(height));
  svg.style.setProperty("--mermaid-background", paper);

  // Styles are computed only for elements in a document. The SVG is removed again before the next paint.
  document.body.append(svg);
  const resolved = [svg, ...svg.querySelectorAll("*")].flatMap((element) =>
    [...element.attributes]
      .filter(({ name, value }) => name !== "style" && value.includes("var(--"))
      .map((attribute) => [attribute, getComputedStyle(element).getPropertyValue(attribute.name)] as const),
  );
  svg.remove();
  for (const [attribute, value] of resolved) if (value) attribute.value = withPlainColours(value);
  svg.style.removeProperty("max-width");
  if (!svg.innerHTML.includes("var(--")) svg.removeAttribute("style");
  return new XMLSerializer().serializeToString(svg);
}

function withPlainColours(value: string): string {
  return value.replace(/color\(srgb ([^)]*)\)/g, (_colour, channels: string) => {
    const [red = 0, green = 0, blue = 0, alpha = 1] = channels.split(/[ /]+/).map(Number);
    const rgb = [red, green, blue].map((channel) => Math.round(channel * 255)).join(", ");
    return alpha === 1 ? `rgb(${rgb})` : `rgba(${rgb}, ${alpha})`;
  });
}

/** Returns the PNG in base64. */
async function pngOf(svg: string): Promise<string> {
  const image = new Image();
  // This uses a data: URL, because some hosts' policies refuse blob: URLs for images.
  image.src = `data:image/svg+xml,${encodeURIComponent(svg)}`;
  await image.decode();
  const { naturalWidth: width, naturalHeight: height } = image;
  const scale = Math.min(
    PNG_SCALE,
    MAX_PNG.side / Math.max(width, height),
    Math.sqrt(MAX_PNG.pixels / (width * height)),
  );
  const canvas = document.createElement("canvas");
  canvas.width = Math.ceil(width * scale);
  canvas.height = Math.ceil(height * scale);
  canvas.getContext("2d")?.drawImage(image, 0, 0, canvas.width, canvas.height);
  return canvas.toDataURL("image/png").slice("data:image/png;base64,".length);
}
