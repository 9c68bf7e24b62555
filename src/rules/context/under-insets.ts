// Finds the controls and texts that stay under the host's own bars, however far the user scrolls.
import {
  liesIn,
  rectOf,
  type Pane,
  type Picture,
  type PictureNode,
  type Rect,
  type Side,
} from "../../trace/picture";

/**
 * A text counts as covered once this many pixels are hidden, which is about one letter or most of a line's
 * height.
 */
const COVERED_TEXT = 12;
const OPPOSITE = { top: "bottom", right: "left", bottom: "top", left: "right" } as const;
const SIDES = Object.keys(OPPOSITE) as Side[];

export interface Covered {
  node: PictureNode;
  side: Side;
}

/** The least and the greatest position that scrolling can give each edge of a box. */
type Travel = Record<Side, { least: number; most: number }>;

/** Controls come first, since one that cannot be tapped is the greater loss. */
export function underInsets(picture: Picture, viewport: Pane, insets: Record<Side, number>): Covered[] {
  const byPath = new Map(picture.nodes.map((node) => [node.path, node]));
  const frame = rectOf(viewport.box);
  const controls = picture.nodes.filter(({ target }) => target);
  const texts = picture.nodes.filter(({ text, target }) => !target && /[\p{L}\p{N}]/u.test(text));

  return [...controls, ...texts].flatMap((node): Covered | [] => {
    const box = node.target?.box ?? node.textBox;
    const ancestry = ancestryOf(node, byPath);
    const fixed = ancestry.some((each) => each.fixed);
    if (!box || mayBeDragged(node, fixed)) return [];
    // A control's own pane holds its content, and does not move the control.
    const panes = ancestry.slice(node.target ? 1 : 0).flatMap(({ pane }) => pane ?? []);
    const rect = rectOf(box);
    const travel = travelThrough(rect, [...panes, fixed ? { box: viewport.box } : viewport]);
    if (!travel) return [];

    const side = SIDES.find((each) => {
      const half = (each === "top" || each === "bottom" ? rect.height : rect.width) / 2;
      const clearance = isStart(each) ? travel[each].most - frame[each] : frame[each] - travel[each].least;
      return insets[each] - clearance > (node.target ? half : Math.min(half, COVERED_TEXT));
    });
    if (!side || isPaintedOver(node, rect, fixed, picture)) return [];
    // The text of a control is judged with that control.
    return !node.target && ancestry.some(({ target }) => target) ? [] : { node, side };
  });
}

function isStart(side: Side): boolean {
  return side === "top" || side === "left";
}

/** The node and its ancestors, innermost first, up to the first one that is fixed to the frame. */
function ancestryOf(node: PictureNode, byPath: Map<string, PictureNode>): PictureNode[] {
  const parent = node.path && !node.fixed && byPath.get(node.path.slice(0, node.path.lastIndexOf("/")));
  return parent ? [node, ...ancestryOf(parent, byPath)] : [node];
}

/** Drawings and maps are panned by script, so a picture cannot show how far their parts can move. */
function mayBeDragged({ path, looks }: PictureNode, fixed: boolean): boolean {
  return path.includes("/svg:") || (!fixed && /(^|; )transform: /.test(looks));
}

/** How far scrolling the panes can move a box. Absent if one of them never shows the box, as with a closed drawer. */
function travelThrough(rect: Rect, panes: Pane[]): Travel | undefined {
  const travel = Object.fromEntries(
    SIDES.map((side) => [side, { least: rect[side], most: rect[side] }]),
  ) as Travel;
  for (const { box, beyond } of panes) {
    const bounds = rectOf(box);
    for (const start of ["top", "left"] as const) {
      const end = OPPOSITE[start];
      const [back, forth] = [beyond?.[end] ?? 0, beyond?.[start] ?? 0];
      if (travel[start].least - back >= bounds[end] || travel[end].most + forth <= bounds[start])
        return undefined;
      const within = (position: number): number => Math.min(Math.max(position, bounds[start]), bounds[end]);
      for (const side of [start, end])
        travel[side] = { least: within(travel[side].least - back), most: within(travel[side].most + forth) };
    }
  }
  return travel;
}

/** A fullscreen layer is often laid over the inline card, which stays in the document. */
function isPaintedOver(node: PictureNode, rect: Rect, fixed: boolean, { nodes }: Picture): boolean {
  const [x, y] = [rect.left + rect.width / 2, rect.top + rect.height / 2];
  const position = nodes.indexOf(node);
  return nodes.some((other, index) => {
    const isAbove = index > position || (other.fixed && !fixed);
    if (!other.box || !isAbove || liesIn(other, node) || liesIn(node, other)) return false;
    const { left, right, top, bottom } = rectOf(other.box);
    const opaque = /background-color: rgb\(|pixels: /.test(other.looks);
    return opaque && left <= x && x <= right && top <= y && y <= bottom;
  });
}
