// What the View knows about its tool call, and what it shows for that.
import { componentsOf } from "../description/components";
import type { Sketch } from "../description/schema";
import { layOut } from "../layout/layout";
import { drawSvg } from "../svg/draw";

export interface Call {
  phase: "waiting" | "streaming" | "written" | "cancelled" | "failed";
  sketch: Sketch;
  /** What the server rendered. */
  svg?: string;
  error?: string;
}

/** Below this, a diagram scaled to fit is too small to read. */
const NARROW_WIDTH = 560;

/**
 * Returns the server's SVG once there is one. Before that, or in a narrow frame, the View draws the description
 * itself.
 */
export function diagramOf({ sketch, svg }: Call, frameWidth = Infinity): string | undefined {
  const narrowWidth = frameWidth < NARROW_WIDTH ? frameWidth : undefined;
  const drawable = Object.values(sketch).some((field) => !Array.isArray(field) || field.length > 0);
  return drawable && (narrowWidth || !svg) ? drawSvg(layOut(sketch, narrowWidth), sketch) : svg;
}

export function statusOf(call: Call, hasDiagram: boolean): string {
  const count = componentsOf(call.sketch).length;
  const components = count === 1 ? "1 component" : `${count} components`;
  switch (call.phase) {
    case "waiting":
      return "Waiting for a description…";
    case "streaming":
      return count > 0 ? `Drawing ${components}…` : "Drawing…";
    case "written":
      if (!hasDiagram) return "There is nothing to draw.";
      return count > 0 ? components : "";
    case "cancelled":
      return "Cancelled.";
    case "failed":
      return "The diagram could not be rendered.";
  }
}
