// A table of many thousand rows would make each look at the View take seconds, and its rows are much alike.

const [HEAD, TAIL] = [150, 50];
/** Leaving out just a few would save nothing. */
const LONGEST_WHOLE = 2 * (HEAD + TAIL);

/** The children in the middle of a long list, which a look at the View passes over. A drawing is never such a list. */
export function middleOf(parent: ParentNode): Set<Node> | undefined {
  if (parent.childElementCount <= LONGEST_WHOLE || parent instanceof SVGElement) return undefined;
  return new Set([...parent.children].slice(HEAD, -TAIL));
}
