import type { Box, Connector, Shape } from "../layout/block";
import { STORE_RIM } from "../layout/card";
import { element, round } from "./markup";

const CORNER_RADII: Partial<Record<Shape, number>> = {
  lane: 12,
  core: 12,
  band: 9,
  card: 7,
  marker: 8,
  swatch: 3,
};
const HEAD = { length: 6, spread: 4, clearance: 2 };

export function outlineOf(box: Box): string {
  const dashed = box.dashed ? " dashed" : "";
  switch (box.shape) {
    case "label":
      return "";
    case "swatch":
      return figure(box, box.dashed ? "card dashed" : "tint");
    case "card":
    case "store":
      // The tint is translucent, and needs a card beneath it to hide the band.
      return figure(box, `card${dashed}`) + (box.highlighted ? figure(box, `tint${dashed}`) : "");
    default:
      return figure(box, box.shape);
  }
}

function figure({ shape, width, height }: Box, className: string): string {
  if (shape !== "store") return element("rect", { class: className, width, height, rx: CORNER_RADII[shape] });
  const across = round(width);
  const side = round(height - 2 * STORE_RIM);
  const arc = (sweep: number, dx: number): string => `a${across / 2} ${STORE_RIM} 0 0 ${sweep} ${dx} 0`;
  const d = `M0 ${STORE_RIM}${arc(1, across)}v${side}${arc(1, -across)}zm${across} 0${arc(1, -across)}`;
  return element("path", { class: className, d });
}

/** Arrows point down or right, and stop just short of their target. */
export function connectorOf({ id, points, head }: Connector): string {
  const [[fromX, fromY], [toX, toY]] = points;
  const { length, spread, clearance } = HEAD;
  const down = fromX === toX;
  const shaft = down ? `V${round(toY - (head ? clearance : 0))}` : `H${round(toX - (head ? clearance : 0))}`;
  const tip = down
    ? `m-${spread}-${length} ${spread} ${length} ${spread}-${length}`
    : `m-${length}-${spread} ${length} ${spread}-${length} ${spread}`;
  return element("path", {
    id,
    class: "line",
    d: `M${round(fromX)} ${round(fromY)}${shaft}${head ? tip : ""}`,
  });
}
