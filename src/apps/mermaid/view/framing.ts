// Where the camera goes when nobody steers it.

export interface Size {
  width: number;
  height: number;
}

export interface Box extends Size {
  x: number;
  y: number;
}

/** A point of the diagram is shown at `point * scale + (x, y)`. */
interface Shot {
  x: number;
  y: number;
  scale: number;
}

export const MARGIN = 16;
/** Below this, labels cannot be read, and following the pen is better than showing all. */
export const LEGIBLE_SCALE = 0.5;
const LEAST_SCALE = 0.01;

/** All of the diagram, centred. Given a focus, as much around it as can be read. */
export function frame(diagram: Box, viewport: Size, largestScale: number, focus?: Box): Shot {
  const fitting = Math.min(
    (viewport.width - 2 * MARGIN) / diagram.width,
    (viewport.height - 2 * MARGIN) / diagram.height,
    largestScale,
  );
  const scale = Math.max(fitting, focus ? LEGIBLE_SCALE : LEAST_SCALE);

  function offset(axis: "x" | "y", side: keyof Size): number {
    const centring = (box: Box): number => viewport[side] / 2 - (box[axis] + box[side] / 2) * scale;
    const slack = Math.max(0, diagram[side] * scale + 2 * MARGIN - viewport[side]) / 2;
    const centred = centring(diagram);
    return Math.min(Math.max(centring(focus ?? diagram), centred - slack), centred + slack);
  }
  return { x: offset("x", "width"), y: offset("y", "height"), scale };
}
