import { connector, overlay, shift, space, type Block } from "./block";
import { label, setText } from "./text";

/** A line down through the gap between two blocks. */
export interface Drop {
  id: string;
  x: number;
  protocol?: string;
  /** The space for the label, to the right of the line. */
  room: number;
}

/** How far the lines extend past the gap, into the panels above and below. */
export interface Reach {
  above?: number;
  below?: number;
  head?: boolean;
}

const MIN_GAP = 24;
const LABEL_INDENT = 8;

export function drops(lines: Drop[], { above = 0, below = 0, head = true }: Reach = {}): Block {
  const labelled = lines.map((line) => ({
    ...line,
    text: setText(line.protocol, "wire", line.room - LABEL_INDENT),
  }));
  const height = Math.max(MIN_GAP, ...labelled.map(({ text }) => text.height + 16));
  return overlay([
    space(height),
    ...labelled.flatMap(({ id, x, text }) => [
      connector(
        `${id}-arrow`,
        [
          [x, -above],
          [x, height + below],
        ],
        head,
      ),
      shift(label(`${id}-protocol`, text), x + LABEL_INDENT, (height - text.height) / 2),
    ]),
  ]);
}

/** One arrow down the middle. */
export function centralDrop(id: string, protocol: string | undefined, width: number): Block {
  return drops([{ id, protocol, x: width / 2, room: width / 2 }]);
}
