import { componentsOf } from "../description/components";
import type { LegendEntry, Sketch } from "../description/schema";
import { blockOf, overlay, shift, stack, type Block } from "./block";
import { marker } from "./card";
import { label, setText } from "./text";

const INDENT = 24;
const ENTRY_GAP = 22;
/** Longer lines are hard to read. */
const MAX_NOTE_WIDTH = 900;

/** The legend and the notes. */
export function footer(sketch: Sketch, width: number): Block {
  const notes = (sketch.notes ?? []).map((note, index) =>
    overlay([
      marker(`note-${index}-number`, index + 1),
      shift(
        label(`note-${index}`, setText(note, "detail", Math.min(width, MAX_NOTE_WIDTH) - INDENT)),
        INDENT,
        0,
      ),
    ]),
  );
  return stack([legend(entriesOf(sketch), width), stack(notes, 7)], 14);
}

/** The legend's entries, with one added for the dashed outline if it is used and not explained. */
function entriesOf(sketch: Sketch): LegendEntry[] {
  const { legend = [] } = sketch;
  const unexplained =
    componentsOf(sketch).some(({ component }) => component.planned) && !legend.some(({ planned }) => planned);
  return unexplained ? [...legend, { label: "Planned", planned: true }] : legend;
}

function legend(entries: LegendEntry[], width: number): Block {
  const rows: Block[][] = [];
  let x = Infinity;
  entries.forEach(({ label: meaning, color = "slate", planned }, index) => {
    const text = setText(meaning, "detail", width - INDENT);
    if (x + INDENT + text.width > width) {
      rows.push([]);
      x = 0;
    }
    const swatch = blockOf({
      id: `legend-${index}-swatch`,
      shape: "swatch",
      width: 16,
      height: 12,
      texts: [],
      color,
      dashed: planned,
    });
    rows.at(-1)?.push(shift(swatch, x, 2), shift(label(`legend-${index}`, text), x + INDENT, 0));
    x += INDENT + text.width + ENTRY_GAP;
  });
  return stack(rows.map(overlay), 7);
}
