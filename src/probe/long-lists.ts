// Rows to keep at each end of a long list. With many thousands of rows, which are much alike, each picture or
// snapshot would take seconds.

const [HEAD, TAIL] = [150, 50];
/** Lists up to this length are kept whole, since leaving out a few rows would save nothing. */
const LONGEST_WHOLE = 2 * (HEAD + TAIL);

/** The children in the middle of a long list, which pictures and snapshots skip. SVG is never shortened. */
export function middleOf(parent: ParentNode): Set<Node> | undefined {
  if (parent.childElementCount <= LONGEST_WHOLE || parent instanceof SVGElement) return undefined;
  return new Set([...parent.children].slice(HEAD, -TAIL));
}
