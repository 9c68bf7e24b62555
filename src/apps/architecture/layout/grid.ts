import { overlay, shift, stretch, type Block } from "./block";

/** Something that is laid out once its width is known. */
export interface Tile {
  id: string;
  /** The label of the arrow that leaves or reaches this tile. */
  protocol?: string;
  minWidth: number;
  layOut(width: number): Block;
}

export interface Row extends Block {
  cells: { tile: Tile; x: number; width: number }[];
}

export const GRID_GAP = 10;
/**
 * Tiles may exceed their maximum width by this factor in order to fill a row, because edges that almost align look
 * like a mistake.
 */
const NEARLY = 1.35;

/** Uses as few rows as possible and fills them evenly: five tiles make rows of three and two, not four and one. */
export function rowsOf(tiles: Tile[], width: number, maxWidth = Infinity): Row[] {
  const minWidth = Math.max(0, ...tiles.map((tile) => tile.minWidth));
  const columns = Math.max(1, Math.floor((width + GRID_GAP) / (minWidth + GRID_GAP)));
  const waiting = [...tiles];
  const rows: Row[] = [];
  for (let left = Math.ceil(tiles.length / columns); left > 0; left--) {
    rows.push(row(waiting.splice(0, Math.ceil(waiting.length / left)), width, maxWidth));
  }
  return rows;
}

function row(tiles: Tile[], rowWidth: number, maxWidth: number): Row {
  const gaps = GRID_GAP * (tiles.length - 1);
  const share = (rowWidth - gaps) / tiles.length;
  const width = share > maxWidth * NEARLY ? maxWidth : share;
  const left = (rowWidth - gaps - width * tiles.length) / 2;
  const cells = tiles.map((tile, index) => ({ tile, width, x: left + index * (width + GRID_GAP) }));
  const blocks = cells.map(({ tile, x }) => shift(tile.layOut(width), x, 0));
  const { height } = overlay(blocks);
  return { ...overlay(blocks.map((block) => stretch(block, height))), cells };
}
