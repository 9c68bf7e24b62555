// Builds the contents of the five zones. down.ts and right.ts decide where the zones go.
import type { Component, Core, Group, Sketch, SubLayer } from "../description/schema";
import { SUB_LAYERS, type SubLayerKind } from "../description/sub-layers";
import { space, stack, type Block } from "./block";
import { card, minCardWidth, type CardDefaults } from "./card";
import { centralDrop } from "./drops";
import { GRID_GAP, rowsOf, type Tile } from "./grid";
import { innerWidth, panel, type Panel } from "./panel";

/** A zone at either end, whose tiles each have an arrow. */
export interface Fan {
  frame: Panel;
  tiles: Tile[];
  maxTileWidth: number;
}

/** A zone in the middle, which arrows meet as a whole. */
export interface Stage {
  id: "ingress" | "core" | "egress";
  protocol?: string;
  /** The width to use in a layout that does not impose one. */
  preferredWidth: number;
  layOut(width: number, minHeight?: number): Block;
}

export interface Zones {
  inbound?: Fan;
  stages: Stage[];
  external?: Fan;
}

interface Section {
  id: string;
  group: Group;
  kind: CardDefaults & Pick<SubLayerKind, "label" | "crossCutting">;
}

/** Any wider, these would look empty. */
const MAX_WIDTHS = { card: 280, store: 240, cluster: 340 };
const RECORDS = { label: "Systems of record", color: "green", icon: "database", shape: "store" } as const;
const GATEWAY = { color: "teal", icon: "gateway" } as const;

export function zonesOf({ inbound, ingress, core, egress, external }: Sketch): Zones {
  return {
    inbound: inbound && {
      frame: { id: "inbound", shape: "lane", heading: inbound.label ?? "Inbound" },
      tiles: cardTiles("inbound", inbound.actors, { color: "slate", icon: "user" }),
      maxTileWidth: MAX_WIDTHS.card,
    },
    stages: [
      // No single arrow leads to the ingress zone, so its protocol is shown as the zone's caption.
      ingress && gatewayStage("ingress", "Ingress", ingress, ingress.protocol),
      core && coreStage(core, ingress !== undefined),
      egress && gatewayStage("egress", "Egress", egress),
    ].filter((stage) => stage !== undefined),
    external: external && {
      frame: { id: "external", shape: "lane", heading: external.label ?? "External" },
      tiles: external.clusters.map((cluster, index) => clusterTile(`external-${index}`, cluster)),
      maxTileWidth: MAX_WIDTHS.cluster,
    },
  };
}

function cardTiles(id: string, components: Component[], defaults: CardDefaults): Tile[] {
  return components.map((component, index) => ({
    id: `${id}-${index}`,
    protocol: component.protocol,
    minWidth: minCardWidth(component),
    layOut: (width) => card(`${id}-${index}`, component, defaults, width),
  }));
}

function groupPanel(
  frame: Panel,
  group: Group,
  defaults: CardDefaults,
  width: number,
  minHeight?: number,
): Block {
  const color = group.color ?? defaults.color;
  const tiles = cardTiles(frame.id, group.components, { ...defaults, color });
  const cards = stack(rowsOf(tiles, innerWidth(width), MAX_WIDTHS[defaults.shape ?? "card"]), GRID_GAP);
  return panel({ ...frame, color }, width, () => cards, minHeight);
}

function gatewayStage(id: Stage["id"], heading: string, group: Group, caption?: string): Stage {
  const frame: Panel = { id, shape: "lane", heading: group.label ?? heading, caption };
  return {
    id,
    protocol: group.protocol,
    preferredWidth: 192,
    layOut: (width, minHeight) => groupPanel(frame, group, GATEWAY, width, minHeight),
  };
}

function clusterTile(id: string, cluster: Group & { label: string }): Tile {
  const frame: Panel = { id, shape: "band", heading: cluster.label };
  return {
    id,
    protocol: cluster.protocol,
    minWidth: 200,
    layOut: (width) => groupPanel(frame, cluster, { color: "slate", icon: "cloud" }, width),
  };
}

function coreStage(core: Core, followsIngress: boolean): Stage {
  const layers = core.subLayers.map((group: SubLayer, index): Section => ({
    id: `layer-${index}`,
    group,
    kind: SUB_LAYERS[group.type],
  }));
  const flow = layers.filter(({ kind }) => !kind.crossCutting);
  if (core.systemsOfRecord) flow.push({ id: "records", group: core.systemsOfRecord, kind: RECORDS });
  const crossCutting = layers.filter(({ kind }) => kind.crossCutting);
  const frame: Panel = {
    id: "core",
    shape: "core",
    heading: core.label ?? "Core platform",
    caption: core.deployedOn,
  };

  function content(width: number): Block {
    const flowing = flow.flatMap((section, index) =>
      index === 0
        ? [band(section, width, followsIngress)]
        : [centralDrop(section.id, section.group.protocol, width), band(section, width, true)],
    );
    const aside = crossCutting.map((section) => ({
      id: section.id,
      minWidth: 310,
      layOut: (tileWidth: number) => band(section, tileWidth, false),
    }));
    const asideRows = stack(rowsOf(aside, width), GRID_GAP);
    return stack([...flowing, space(flow.length > 0 && aside.length > 0 ? 16 : 0), asideRows]);
  }
  return {
    id: "core",
    protocol: flow[0]?.group.protocol,
    // Wide enough for four cards to a row, or for three.
    preferredWidth: flow.some(({ group }) => group.components.length > 3) ? 690 : 560,
    layOut: (width, minHeight) => panel(frame, width, () => content(innerWidth(width)), minHeight),
  };
}

function band({ id, group, kind }: Section, width: number, hasArrow: boolean): Block {
  const caption = hasArrow ? undefined : group.protocol;
  return groupPanel({ id, shape: "band", heading: group.label ?? kind.label, caption }, group, kind, width);
}
