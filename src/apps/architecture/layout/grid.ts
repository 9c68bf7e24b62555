import { overlay, shift, stretch, type Block } from "./block";

/** Something that is laid out once its width is known. */
export interface Tile {
  id: string;
  /** For the arrow that leaves or reaches it. */
  protocol?: string;
  layOut(width: number): Block;
}

export interface TileWidths {
  min: number;
  max: number;
}

export interface Row extends Block {
  cells: { tile: Tile; x: number; width: number }[];
}

export const GRID_GAP = 10;

/** As few rows as fit, and evenly filled: five tiles make three and two, not four and one. */
export function rowsOf(tiles: Tile[], width: number, widths: TileWidths): Row[] {
  const columns = Math.max(1, Math.floor((width + GRID_GAP) / (widths.min + GRID_GAP)));
  const waiting = [...tiles];
  const rows: Row[] = [];
  for (let left = Math.ceil(tiles.length / columns); left > 0; left--) {
    rows.push(row(waiting.splice(0, Math.ceil(waiting.length / left)), width, widths.max));
  }
  return rows;
}

function row(tiles: Tile[], rowWidth: number, maxWidth: number): Row {
  const gaps = GRID_GAP * (tiles.length - 1);
  const width = Math.min(maxWidth, (rowWidth - gaps) / tiles.length);
  const left = (rowWidth - gaps - width * tiles.length) / 2;
  const cells = tiles.map((tile, index) => ({ tile, width, x: left + index * (width + GRID_GAP) }));
  const blocks = cells.map(({ tile, x }) => shift(tile.layOut(width), x, 0));
  const { height } = overlay(blocks);
  return { ...overlay(blocks.map((block) => stretch(block, height))), cells };
}
