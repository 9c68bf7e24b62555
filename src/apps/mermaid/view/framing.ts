// Computes the camera's position and scale while the user is not panning or zooming.

export interface Size {
  width: number;
  height: number;
}

export interface Box extends Size {
  x: number;
  y: number;
}

/** A point of the diagram is shown at `point * scale + (x, y)`. */
interface CameraPosition {
  x: number;
  y: number;
  scale: number;
}

export const MARGIN = 16;
const LEAST_SCALE = 0.01;
/** The font size, in pixels on screen, below which a label is hard to read. */
export const LEGIBLE_PX = 11;

export interface Limits {
  /** The smallest scale. A diagram that does not fit at this scale is shown only in part. */
  least: number;
  /** The largest scale to which a small diagram is enlarged. */
  largest: number;
}

/** All of the diagram, centred, if the limits allow that. Otherwise as much as fits around the focus. */
export function frame(diagram: Box, viewport: Size, { least, largest }: Limits, focus?: Box): CameraPosition {
  const scale = Math.max(Math.min(scaleToFit(diagram, viewport), largest), least);

  function offset(axis: "x" | "y", side: keyof Size): number {
    const centring = (box: Box): number => viewport[side] / 2 - (box[axis] + box[side] / 2) * scale;
    const slack = Math.max(0, diagram[side] * scale + 2 * MARGIN - viewport[side]) / 2;
    const centred = centring(diagram);
    return Math.min(Math.max(centring(focus ?? diagram), centred - slack), centred + slack);
  }
  return { x: offset("x", "width"), y: offset("y", "height"), scale };
}

export function scaleToFit(diagram: Size, viewport: Size): number {
  const across = (viewport.width - 2 * MARGIN) / diagram.width;
  return Math.max(Math.min(across, (viewport.height - 2 * MARGIN) / diagram.height), LEAST_SCALE);
}
