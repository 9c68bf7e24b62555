/** Nodes and the camera use the same duration, so that they move together. */
export const MOVE_MS = 420;

/** An ease-out starts at full speed, so an animation that is redirected midway does not stall. */
export const EASE_OUT = "cubic-bezier(0.33, 1, 0.67, 1)";

/** The same curve, for what CSS cannot animate. */
export function easeOut(progress: number): number {
  return 1 - (1 - progress) ** 3;
}

export function mayMove(): boolean {
  return !matchMedia("(prefers-reduced-motion: reduce)").matches;
}
