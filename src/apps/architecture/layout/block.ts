import type { ColorName } from "../description/colors";
import type { IconName } from "../description/icons";
import type { StyleName } from "../text/styles";
import type { Line } from "../text/wrap";

export interface Text {
  style: StyleName;
  lines: Line[];
  x: number;
  y: number;
  width: number;
  height: number;
}

export type Shape = "label" | "lane" | "core" | "band" | "card" | "store" | "marker" | "swatch";

export interface Box {
  /** The id stays the same while a description grows, so that a View can patch its drawing. */
  id: string;
  shape: Shape;
  x: number;
  y: number;
  width: number;
  height: number;
  /** The positions of the texts and the icon are relative to the box. */
  texts: Text[];
  icon?: { name: IconName; x: number; y: number };
  color?: ColorName;
  highlighted?: boolean;
  dashed?: boolean;
}

type Point = [x: number, y: number];
/** A line is straight, and runs down or right. */
type Ends = [from: Point, to: Point];

export interface Connector {
  id: string;
  points: Ends;
  head: boolean;
}

/** A piece of the diagram, laid out from the origin. If it has a frame, that is its first box. */
export interface Block {
  height: number;
  boxes: Box[];
  connectors: Connector[];
}

export interface Scene extends Block {
  width: number;
}

export const EMPTY: Block = { height: 0, boxes: [], connectors: [] };

export function blockOf(box: Omit<Box, "x" | "y">): Block {
  return { height: box.height, boxes: [{ ...box, x: 0, y: 0 }], connectors: [] };
}

export function space(height: number): Block {
  return { ...EMPTY, height };
}

export function connector(id: string, points: Ends, head = true): Block {
  return { ...EMPTY, connectors: [{ id, points, head }] };
}

export function shift({ height, boxes, connectors }: Block, dx: number, dy: number): Block {
  return {
    height: height + dy,
    boxes: boxes.map((box) => ({ ...box, x: box.x + dx, y: box.y + dy })),
    connectors: connectors.map((line) => ({
      ...line,
      points: line.points.map(([x, y]) => [x + dx, y + dy]) as Ends,
    })),
  };
}

export function overlay(blocks: Block[]): Block {
  return {
    height: Math.max(0, ...blocks.map(({ height }) => height)),
    boxes: blocks.flatMap(({ boxes }) => boxes),
    connectors: blocks.flatMap(({ connectors }) => connectors),
  };
}

/** Places blocks one below the other. A block with no height gets no gap either. */
export function stack(blocks: Block[], gap = 0): Block {
  let bottom = -gap;
  const placed = blocks
    .filter(({ height }) => height > 0)
    .map((block) => {
      const moved = shift(block, 0, bottom + gap);
      bottom = moved.height;
      return moved;
    });
  return overlay(placed);
}

/** Makes a block's frame this tall. */
export function stretch(block: Block, height: number): Block {
  return {
    ...block,
    height,
    boxes: block.boxes.map((box, index) => (index === 0 ? { ...box, height } : box)),
  };
}
