import type { Sketch } from "../description/schema";
import { shift, stack, type Scene } from "./block";
import { layOutDown } from "./down";
import { footer } from "./footer";
import { layOutRight } from "./right";
import { label, setText } from "./text";
import { zonesOf } from "./zones";

/** About the width of a page's text, or of a chat. */
const PAGE_WIDTH = 800;
const MIN_WIDTH = 300;

/** Given a `narrowWidth`, the diagram runs down a column of that width, whatever its direction. */
export function layOut(sketch: Sketch, narrowWidth?: number): Scene {
  const margin = narrowWidth ? 12 : 24;
  const pageWidth = Math.max(MIN_WIDTH, narrowWidth ?? PAGE_WIDTH) - 2 * margin;
  const zones = zonesOf(sketch);
  const body =
    sketch.direction === "right" && !narrowWidth ? layOutRight(zones) : layOutDown(zones, pageWidth);
  const width = Math.max(body.width, pageWidth);

  const header = stack(
    [
      label("title", setText(sketch.title, "title", width)),
      label("subtitle", setText(sketch.subtitle, "subtitle", width)),
    ],
    3,
  );
  const page = shift(
    stack([header, shift(body, (width - body.width) / 2, 0), footer(sketch, width)], 18),
    margin,
    margin,
  );
  return { ...page, width: Math.ceil(width + 2 * margin), height: Math.ceil(page.height + margin) };
}
