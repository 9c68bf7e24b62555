import { connector, overlay, shift, space, stack, type Block, type Scene, type Text } from "./block";
import { GRID_GAP } from "./grid";
import { innerWidth, panel, PANEL_PADDING } from "./panel";
import { label, setText } from "./text";
import type { Fan, Stage, Zones } from "./zones";

/** A zone together with the gap in which its arrows run. */
type Column = (minHeight: number) => Scene;

const FAN_WIDTHS = { inbound: 200, external: 224 };
const MIN_GAP = 36;
const LABEL = { maxWidth: 84, margin: 11, lift: 3 };

/** The zones from left to right, all equally tall. */
export function layOutRight({ inbound, stages, external }: Zones): Scene {
  const connected = stages.length > 0;
  const columns = [
    inbound && fanColumn(inbound, "inbound", connected),
    ...stages.map((stage, index) => stageColumn(stage, index > 0)),
    external && fanColumn(external, "external", connected),
  ].filter((column) => column !== undefined);

  const { height } = overlay(columns.map((column) => column(0)));
  let width = 0;
  const placed = columns.map((column) => {
    const scene = column(height);
    width += scene.width;
    return shift(scene, width - scene.width, 0);
  });
  return { ...overlay(placed), width };
}

function stageColumn(stage: Stage, hasArrow: boolean): Column {
  const text = wireText(hasArrow ? stage.protocol : undefined);
  const gap = hasArrow ? gapFor([text]) : 0;
  return (minHeight) => {
    const lane = stage.layOut(stage.preferredWidth, Math.max(minHeight, heightFor(text)));
    const arrows = hasArrow ? [shift(arrow(stage.id, text, gap), 0, lane.height / 2)] : [];
    return { ...overlay([shift(lane, gap, 0), ...arrows]), width: gap + stage.preferredWidth };
  };
}

function fanColumn({ frame, tiles }: Fan, side: "inbound" | "external", connected: boolean): Column {
  const width = FAN_WIDTHS[side];
  const wired = tiles.map((tile) => ({ tile, text: wireText(tile.protocol) }));
  const gap = gapFor(wired.map(({ text }) => text));
  const slots = wired.map(({ tile, text }) => {
    const block = tile.layOut(innerWidth(width));
    if (!connected) return block;
    const height = Math.max(block.height, heightFor(text));
    const wire =
      side === "inbound"
        ? shift(arrow(tile.id, text, gap, { before: PANEL_PADDING }), width - PANEL_PADDING, height / 2)
        : shift(arrow(tile.id, text, gap, { after: PANEL_PADDING }), -PANEL_PADDING - gap, height / 2);
    return overlay([space(height), shift(block, 0, (height - block.height) / 2), wire]);
  });
  const content = stack(slots, 2 * GRID_GAP);
  return (minHeight) => ({
    ...shift(
      panel(frame, width, () => content, minHeight),
      side === "inbound" ? 0 : gap,
      0,
    ),
    width: width + gap,
  });
}

function wireText(protocol?: string): Text {
  return setText(protocol, "wire", LABEL.maxWidth);
}

function gapFor(texts: Text[]): number {
  return Math.max(MIN_GAP, ...texts.map(({ width }) => width + 2 * LABEL.margin));
}

/** An arrow runs at half height, with its label above it. */
function heightFor(text: Text): number {
  return 2 * (text.height + LABEL.lift);
}

function arrow(id: string, text: Text, gap: number, { before = 0, after = 0 } = {}): Block {
  return overlay([
    connector(`${id}-arrow`, [
      [-before, 0],
      [gap + after, 0],
    ]),
    shift(label(`${id}-protocol`, text), (gap - text.width) / 2, -text.height - LABEL.lift),
  ]);
}
