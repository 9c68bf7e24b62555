import { liesIn, rectOf, tagOf, type Picture, type PictureNode } from "../trace/picture";
import { excerpt } from "../values/excerpt";

const MAX_TEXT_LENGTH = 40;

/** A box of the View's own that scrolls up and down. */
export interface Scroller {
  node: PictureNode;
  height: number;
  /** How many pixels of its content are out of sight. */
  hidden: number;
  firstText?: string;
}

/**
 * The scrollers that hide some of their content. Text fields and list boxes are meant to scroll, and are left
 * out.
 */
export function scrollersIn({ nodes }: Picture): Scroller[] {
  return nodes.flatMap((node) => {
    const { box, beyond } = node.pane ?? {};
    const hidden = beyond ? beyond.top + beyond.bottom : 0;
    if (!box || hidden === 0 || node.editable || ["textarea", "select"].includes(tagOf(node))) return [];
    const firstText = nodes.find((other) => other.text && liesIn(other, node))?.text;
    return { node, height: rectOf(box).height, hidden, firstText };
  });
}

/** A clause that says which scroller it is, and how much it shows. */
export function describeScroller({ node, height, hidden, firstText }: Scroller): string {
  const beginning = firstText ? ` that begins with "${excerpt(firstText, MAX_TEXT_LENGTH)}"` : "";
  return `the scrolling <${tagOf(node)}>${beginning} shows ${height} px of its ${height + hidden} px`;
}
