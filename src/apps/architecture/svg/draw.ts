import { ICONS, type IconName } from "../description/icons";
import type { Sketch } from "../description/schema";
import type { Box, Scene, Text } from "../layout/block";
import { ICON_SIZE } from "../layout/card";
import { TEXT_STYLES } from "../text/styles";
import { printable } from "../text/wrap";
import { element, escapeText, round } from "./markup";
import { connectorOf, outlineOf } from "./shapes";
import { stylesheet } from "./stylesheet";

const ICON_GRID = 24;
/** From the middle of a line to Arimo's baseline, in ems. */
const BASELINE_DROP = 0.35;

/** A standalone SVG document, with a line for each box. */
export function drawSvg(
  scene: Scene,
  { title = "", colorFamily = "standard" }: Sketch,
  fontFaces = "",
): string {
  const { width, height, boxes, connectors } = scene;
  const icons = new Set(boxes.flatMap(({ icon }) => icon?.name ?? []));
  const lines = [
    element("title", {}, escapeText(printable(title))),
    element("style", {}, fontFaces + stylesheet(colorFamily, "light")),
    element("defs", { id: "icons" }, [...icons].map(iconDefinition).join("")),
    element("rect", { id: "page", class: "page", width, height }),
    ...boxes.map(drawBox),
    ...connectors.map(connectorOf),
  ];
  const root = {
    xmlns: "http://www.w3.org/2000/svg",
    class: colorFamily,
    width,
    height,
    viewBox: `0 0 ${width} ${height}`,
  };
  return element("svg", root, `\n${lines.join("\n")}\n`);
}

function iconDefinition(name: IconName): string {
  const strokes = ICONS[name].drawing.map(([tag, attributes]) => element(tag, attributes));
  return element("g", { id: `icon-${name}`, transform: `scale(${ICON_SIZE / ICON_GRID})` }, strokes.join(""));
}

function drawBox(box: Box): string {
  const { id, color, x, y, icon, texts } = box;
  const drawnIcon = icon
    ? element("use", { class: "icon", href: `#icon-${icon.name}`, x: icon.x, y: icon.y })
    : "";
  const content = outlineOf(box) + drawnIcon + texts.map(drawText).join("");
  return element(
    "g",
    { id: `${id}-box`, class: color, transform: `translate(${round(x)} ${round(y)})` },
    content,
  );
}

/** A text is one element however it wraps, so that its text content is the same as what was written. */
function drawText({ style, lines, x, y }: Text): string {
  const { size, lineHeight } = TEXT_STYLES[style];
  const placed = lines.map(({ text, width, guessed, endsWord }, index) => ({
    content: escapeText(text),
    separator: endsWord ? " " : "",
    position: {
      x,
      y: y + (index + 0.5) * lineHeight + size * BASELINE_DROP,
      // A reader without Arimo or Arial may get a wider font, which `textLength` makes fit.
      textLength: width,
      ...(guessed && { lengthAdjust: "spacingAndGlyphs" }),
    },
  }));
  const [first] = placed;
  if (!first) return "";
  if (placed.length === 1) return element("text", { class: style, ...first.position }, first.content);
  const spans = placed.map(
    ({ content, separator, position }) => element("tspan", position, content) + separator,
  );
  return element("text", { class: style }, spans.join(""));
}
