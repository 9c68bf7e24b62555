// How one element looks. Classes, ids and data attributes count only through their effect on the computed
// style, so generated ids and bookkeeping never make two pictures differ.
import type { PictureNode } from "../trace/picture";
import { hash } from "../values/hash";
import { normalizeStyles } from "./normalize-styles";

const OWN_STYLES = [
  "color",
  "background-color",
  "background-image",
  "border-top-color",
  "border-top-style",
  "border-left-color",
  "border-left-style",
  "box-shadow",
  "font-size",
  "font-weight",
  "font-style",
  "text-decoration-line",
];
const SVG_STYLES = ["fill", "stroke", "stroke-width", "font-size", "font-weight"];
/** Scripts draw bars and place things with these. */
const INLINE_GEOMETRY = ["width", "height", "left", "top"];
const SVG_GEOMETRY = [
  "d",
  "points",
  "x",
  "y",
  "x1",
  "y1",
  "x2",
  "y2",
  "cx",
  "cy",
  "r",
  "rx",
  "ry",
  "width",
  "height",
];
const CONTENT_ELEMENTS =
  "img, video, audio, iframe, input, textarea, select, button, progress, meter, use, image";
const MAX_CANVAS_SIDE = 1024;

export function textOf(element: Element, children: Node[]): string {
  if (element instanceof HTMLSelectElement) return element.selectedOptions[0]?.text ?? "";
  if (element instanceof HTMLInputElement && ["checkbox", "radio"].includes(element.type)) return "";
  if (element instanceof HTMLInputElement && element.type === "password")
    return "•".repeat(element.value.length);
  if (element instanceof HTMLInputElement || element instanceof HTMLTextAreaElement) return element.value;
  if (element instanceof HTMLIFrameElement) return squeezed(element.contentDocument?.body?.innerText ?? "");
  const closedDetails = element instanceof HTMLDetailsElement && !element.open;
  if (closedDetails || element.matches("canvas, video, audio, progress, meter")) return "";
  const texts = children.flatMap((node) => (node instanceof Text ? node.data : []));
  return squeezed(texts.join(""));
}

function squeezed(text: string): string {
  return text.replace(/\s+/g, " ").trim();
}

export function inkOf(element: Element, style: CSSStyleDeclaration): PictureNode["ink"] {
  if (element instanceof HTMLCanvasElement && pixelsOf(element) !== "empty") return "content";
  if (element instanceof SVGGeometryElement || element.matches(CONTENT_ELEMENTS)) return "content";
  if (style.backgroundImage.includes("url(") || /[^" ]/.test(generatedText(element))) return "content";
  const filled = style.backgroundColor !== "rgba(0, 0, 0, 0)" || style.backgroundImage !== "none";
  return filled || /[1-9]/.test(style.borderWidth) ? "box" : undefined;
}

/** The styles of an element that also affect how its descendants look. */
export function inheritedLooks(element: Element, style: CSSStyleDeclaration): string[] {
  const inline = element === document.documentElement ? undefined : (element as HTMLElement).style;
  return normalizeStyles([
    style.opacity !== "1" && `opacity: ${style.opacity}`,
    style.filter !== "none" && `filter: ${style.filter}`,
    !["none", "matrix(1, 0, 0, 1, 0, 0)"].includes(style.transform) && `transform: ${style.transform}`,
    ...["transform", "viewBox"].map(
      (name) => element.hasAttribute(name) && `${name}: ${element.getAttribute(name)}`,
    ),
    ...INLINE_GEOMETRY.map(
      (name) =>
        /\d/.test(inline?.getPropertyValue(name) ?? "") && `${name}: ${inline?.getPropertyValue(name)}`,
    ),
  ]);
}

export function looksOf(element: Element, style: CSSStyleDeclaration): string[] {
  const isSvg = element instanceof SVGElement;
  const attributes = isSvg ? SVG_GEOMETRY : ["src", "href", "placeholder", "value"];
  const generated = isSvg ? "" : generatedText(element);
  return normalizeStyles([
    ...(isSvg ? SVG_STYLES : OWN_STYLES).map((name) => `${name}: ${style.getPropertyValue(name)}`),
    ...attributes.map((name) => element.hasAttribute(name) && `${name}: ${element.getAttribute(name)}`),
    generated && `content: ${generated}`,
    element.matches(":checked") && "checked",
    element.matches(":disabled") && "disabled",
    element instanceof HTMLImageElement && `image width: ${element.naturalWidth}`,
    element instanceof HTMLCanvasElement && `pixels: ${pixelsOf(element)}`,
  ]);
}

function generatedText(element: Element): string {
  const contents = ["::before", "::after"].map((pseudo) => getComputedStyle(element, pseudo).content);
  return contents.filter((content) => !["none", "normal"].includes(content)).join(" ");
}

function pixelsOf(canvas: HTMLCanvasElement): string {
  const [width, height] = [Math.min(canvas.width, MAX_CANVAS_SIDE), Math.min(canvas.height, MAX_CANVAS_SIDE)];
  const copy = new OffscreenCanvas(width, height).getContext("2d", { willReadFrequently: true });
  if (!copy || width * height === 0) return "empty";
  try {
    copy.drawImage(canvas, 0, 0, width, height);
    const pixels = new Uint32Array(copy.getImageData(0, 0, width, height).data.buffer);
    return pixels.some(Boolean) ? hash(pixels).toString(36) : "empty";
  } catch {
    return "unreadable";
  }
}
