import type { ColorName } from "../description/colors";
import type { IconName } from "../description/icons";
import type { Component } from "../description/schema";
import { measure } from "../text/measure";
import { TEXT_STYLES } from "../text/styles";
import { blockOf, EMPTY, overlay, shift, type Block } from "./block";
import { setText } from "./text";

/** The defaults that a group gives to components which do not set their own. */
export interface CardDefaults {
  color: ColorName;
  icon: IconName;
  shape?: "card" | "store";
}

export const ICON_SIZE = 18;
/** Half the height of the ellipse at either end of a store. */
export const STORE_RIM = 5;
const MARKER_SIZE = 16;
const PADDING = 11;
const ICON_GAP = 7;
const MIN_WIDTH = { least: 138, most: 225 };

/** The width at which the name breaks only between words, clamped to the limits in `MIN_WIDTH`. */
export function minCardWidth({ name }: Component): number {
  const longestWord = Math.max(...name.split(/\s/).map((word) => measure(word, TEXT_STYLES.name)));
  const needed = Math.ceil(longestWord) + ICON_SIZE + ICON_GAP + 2 * PADDING;
  return Math.min(Math.max(needed, MIN_WIDTH.least), MIN_WIDTH.most);
}

export function card(id: string, component: Component, defaults: CardDefaults, width: number): Block {
  const { shape = "card" } = defaults;
  const rim = shape === "store" ? STORE_RIM : 0;
  const top = PADDING + rim * 1.6;
  const inner = width - 2 * PADDING;
  const indent = ICON_SIZE + ICON_GAP;

  const name = setText(component.name, "name", inner - indent, PADDING + indent, top);
  const nameBottom = top + Math.max(name.height, ICON_SIZE - 1);
  const detail = setText(component.description, "detail", inner, PADDING, nameBottom + 5);
  const tech = setText(
    component.tech,
    "tech",
    inner,
    PADDING,
    detail.y + (detail.height && detail.height + 2),
  );
  const bottom = detail.height + tech.height > 0 ? tech.y + tech.height - (tech.height ? 1 : 3) : nameBottom;

  const frame = blockOf({
    id,
    shape,
    width,
    height: bottom + PADDING + rim * 0.4,
    texts: [name, detail, tech],
    icon: { name: component.icon ?? defaults.icon, x: PADDING, y: top - 1 },
    color: component.color ?? defaults.color,
    highlighted: component.color !== undefined,
    dashed: component.planned,
  });
  const note = component.note ? marker(`${id}-note`, component.note) : EMPTY;
  return overlay([frame, shift(note, width - MARKER_SIZE - 8, -MARKER_SIZE / 2 + 1)]);
}

/** The number of a note, in a disc. */
export function marker(id: string, number: number): Block {
  const text = setText(String(number), "number", Infinity);
  const width = Math.max(MARKER_SIZE, text.width + 4);
  const texts = [{ ...text, x: (width - (text.lines[0]?.width ?? 0)) / 2 }];
  return shift(blockOf({ id, shape: "marker", width, height: MARKER_SIZE, texts }), MARKER_SIZE - width, 0);
}
