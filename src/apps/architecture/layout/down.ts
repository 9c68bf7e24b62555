import { connector, EMPTY, overlay, shift, stack, type Block, type Scene } from "./block";
import { centralDrop, drops, type Drop } from "./drops";
import { GRID_GAP, rowsOf, type Row } from "./grid";
import { innerWidth, panel, PANEL_PADDING } from "./panel";
import type { Fan, Zones } from "./zones";

/**
 * The width of the channel to the right of a zone's rows. A row that another row separates from the neighbouring zone
 * connects to that zone by a trunk line in this channel.
 */
const CHANNEL = 18;
const BUS_CLEARANCE = 14;

/** The zones from top to bottom. */
export function layOutDown({ inbound, stages, external }: Zones, width: number): Scene {
  const connected = stages.length > 0;
  const middle = stages.flatMap((stage, index) => [
    index > 0 ? centralDrop(stage.id, stage.protocol, width) : EMPTY,
    stage.layOut(width),
  ]);
  const zones = [
    inbound ? fanIn(inbound, width, connected) : EMPTY,
    ...middle,
    external ? fanOut(external, width, connected) : EMPTY,
  ];
  return { ...stack(zones, connected ? 0 : GRID_GAP), width };
}

function fanIn(fan: Fan, width: number, connected: boolean): Block {
  const { rows, trunkX } = fanRows(fan, width);
  const near = rows.at(-1);
  if (!connected || !near) return panel(fan.frame, width, () => stack(rows, GRID_GAP));

  const gap = drops(dropsOf(near), { above: PANEL_PADDING });
  const far = rows.slice(0, -1).map((row) => {
    const stubs = drops(dropsOf(row), { head: false });
    const withStubs = stack([row, stubs]);
    const bus = busOf(row, trunkX, withStubs.height);
    return { ...overlay([withStubs, bus]), height: withStubs.height + BUS_CLEARANCE };
  });
  const content = stack([...far, near]);
  const end = content.height + PANEL_PADDING + gap.height;
  const trunk = far[0]
    ? connector("inbound-trunk", [
        [trunkX, far[0].height - BUS_CLEARANCE],
        [trunkX, end],
      ])
    : EMPTY;
  return stack([panel(fan.frame, width, () => overlay([content, trunk])), shift(gap, PANEL_PADDING, 0)]);
}

function fanOut(fan: Fan, width: number, connected: boolean): Block {
  const { rows, trunkX } = fanRows(fan, width);
  const [near, ...others] = rows;
  if (!connected || !near) {
    const lane = panel(fan.frame, width, () => stack(rows, GRID_GAP));
    return connected ? stack([centralDrop("external", undefined, width), lane]) : lane;
  }

  const far = others.map((row) =>
    shift(overlay([busOf(row, trunkX, 0), stack([drops(dropsOf(row)), row])]), 0, BUS_CLEARANCE),
  );
  const content = stack([near, ...far]);
  const lastBusY = content.height - (far.at(-1)?.height ?? 0) + BUS_CLEARANCE;
  const arrows = dropsOf(near);
  const gapHeight = drops(arrows).height;
  const frame = { ...fan.frame, headingWidth: (arrows[0]?.x ?? width) - 8 };
  const lane = panel(frame, width, (top) => {
    const gap = { ...shift(drops(arrows, { below: top }), 0, -top - gapHeight), height: 0 };
    const trunk =
      far.length > 0
        ? connector(
            "external-trunk",
            [
              [trunkX, -top - gapHeight],
              [trunkX, lastBusY],
            ],
            false,
          )
        : EMPTY;
    return overlay([content, gap, trunk]);
  });
  return shift(lane, 0, gapHeight);
}

function fanRows({ tiles, maxTileWidth }: Fan, laneWidth: number): { rows: Row[]; trunkX: number } {
  const width = innerWidth(laneWidth);
  const rows = rowsOf(tiles, width, maxTileWidth);
  return { rows: rows.length > 1 ? rowsOf(tiles, width - CHANNEL, maxTileWidth) : rows, trunkX: width - 4 };
}

function dropsOf({ cells }: Row): Drop[] {
  return cells.map(({ tile: { id, protocol }, x, width }) => ({
    id,
    protocol,
    x: x + width / 2,
    room: width / 2,
  }));
}

function busOf(row: Row, trunkX: number, y: number): Block {
  const [first] = dropsOf(row);
  return first
    ? connector(
        `${first.id}-bus`,
        [
          [first.x, y],
          [trunkX, y],
        ],
        false,
      )
    : EMPTY;
}
