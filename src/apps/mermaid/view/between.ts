// Interpolates an SVG attribute between its values in one drawing and the next.
import { interpolate, interpolateString } from "d3-interpolate";

export type Between = (progress: number) => string;

const GEOMETRY = /^(transform|d|points|[xy][12]?|c[xy]|r[xy]?|width|height)$/;
const NUMBER = /-?\d*\.?\d+(e[-+]?\d+)?/g;
/** An arc's large-arc and sweep flags, which have no values between 0 and 1. */
const ARC_FLAGS = /(?<=A(?:[-\d.]+[ ,]+){3})[01][ ,]+[01]/g;
const SECTOR = /^M[^A-Z]*A[^A-Z]*L0,0Z$/;
const TURN = 2 * Math.PI;
const SAMPLES = 48;

/** Returns undefined for a change that cannot be animated. */
export function between(name: string, from: string, to: string): Between | undefined {
  if (!GEOMETRY.test(name)) return undefined;
  if (SECTOR.test(from) && SECTOR.test(to)) return turning(from, to);
  if (shapeOf(from) === shapeOf(to)) return interpolateString(from, to);
  if (name !== "d") return undefined;
  // A rerouted edge has different corners, so both paths are first sampled into the same number of points.
  const [start, end] = [polyline(from), polyline(to)];
  return start && end ? interpolateString(start, end) : undefined;
}

function shapeOf(value: string): string {
  return `${value.replace(NUMBER, "#")} ${value.match(ARC_FLAGS)?.join() ?? ""}`;
}

/** Interpolates a pie slice by its angles. If it were moved point by point, its rim would leave the circle. */
function turning(from: string, to: string): Between {
  const sectorAt = interpolate(sectorOf(from), sectorOf(to));
  return (progress) => {
    const { radius, start, end } = sectorAt(progress);
    const at = (angle: number): string =>
      `${(radius * Math.sin(angle)).toFixed(2)},${(-radius * Math.cos(angle)).toFixed(2)}`;
    return `M${at(start)}A${radius},${radius} 0 ${Number(end - start > Math.PI)},1 ${at(end)}L0,0Z`;
  };
}

/** Angles run clockwise from twelve o'clock. */
function sectorOf(path: string): { radius: number; start: number; end: number } {
  const [x = 0, y = 0, radius = 0, , , , , endX = 0, endY = 0] = path.match(NUMBER)?.map(Number) ?? [];
  const [start, end] = [Math.atan2(x, -y), Math.atan2(endX, -endY)];
  return { radius, start: start < 0 ? start + TURN : start, end: end <= 0 ? end + TURN : end };
}

function polyline(data: string): string | undefined {
  // A path with several subpaths is not sampled, because that would join them into one.
  if (data.lastIndexOf("M") !== 0) return undefined;
  const path = document.createElementNS("http://www.w3.org/2000/svg", "path");
  path.setAttribute("d", data);
  const length = path.getTotalLength();
  const points = Array.from({ length: SAMPLES + 1 }, (_, index) => {
    const { x, y } = path.getPointAtLength((length * index) / SAMPLES);
    return `${x.toFixed(1)},${y.toFixed(1)}`;
  });
  return `M${points.join("L")}`;
}
