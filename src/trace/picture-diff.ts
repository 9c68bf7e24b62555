import { excerpt } from "../values/excerpt";
import { surplus } from "../values/lists";
import { describeNode, placeOf, type Picture, type PictureNode } from "./picture";

const MAX_LINES = 3;
const MAX_LOOKS = 2;
const SHIFT = /^transform: (matrix\(1, 0, 0, 1,|translate\([^)]*\)$)/;
const COORDINATES = /^(viewBox|d|points|c?[xy][12]?|left|top): /;

/** Places that change by themselves, like a clock or an animation, and so say nothing in a comparison. */
export class VolatileNodes {
  readonly #nodes = new Set<string>();
  readonly #subtrees = new Set<string>();
  readonly #kinds = new Set<string>();

  /** Marks all that differs between two pictures that were taken under the same conditions. */
  learn(first: Picture, second: Picture): this {
    // If nodes have only vanished, as a toast does, mark just those, so that their neighbours are still
    // compared.
    const vanished = vanishedNodes(first, second);
    for (const node of vanished) this.#kinds.add(kindOf(node));
    if (vanished.length > 0) return this;
    for (const [one, other] of differingNodes(first, second)) {
      if (one && other) this.#nodes.add(one.path);
      else this.#subtrees.add(parentOf((one ?? other)?.path ?? ""));
    }
    return this;
  }

  /** Marks the nodes whose size differs between the two pictures, since their pixels then differ too. */
  learnResized(first: Picture, second: Picture): this {
    const sizeOf = (node?: PictureNode): string => String(node?.looks.match(/\b(width|height): [^;]+/g));
    for (const [one, other] of differingNodes(first, second)) {
      if (one && other && sizeOf(one) !== sizeOf(other)) this.#nodes.add(one.path);
    }
    return this;
  }

  covers(node: PictureNode): boolean {
    const { path } = node;
    if (this.#kinds.size > 0 && this.#kinds.has(kindOf(node))) return true;
    if (this.#nodes.size + this.#subtrees.size === 0) return false;
    if (this.#nodes.has(path)) return true;
    for (let ancestor = path; ancestor !== ""; ancestor = parentOf(ancestor)) {
      if (this.#subtrees.has(ancestor)) return true;
    }
    return false;
  }
}

function kindOf(node: PictureNode): string {
  return placeOf(node) + node.looks;
}

/** The nodes that only the first picture shows. Empty if the second shows anything new. */
function vanishedNodes(first: Picture, second: Picture): PictureNode[] {
  const [before = [], after = []] = [first, second].map(({ nodes }) => nodes.filter(({ ink }) => ink));
  const keyOf = (node: PictureNode): string => kindOf(node) + node.text;
  return after.length < before.length && surplus(after, before, keyOf).length === 0
    ? surplus(before, after, keyOf)
    : [];
}

function parentOf(path: string): string {
  return path.slice(0, path.lastIndexOf("/"));
}

function differingNodes(
  first: Picture,
  second: Picture,
): [PictureNode | undefined, PictureNode | undefined][] {
  const [ones, others] = [byPath(first), byPath(second)];
  return [...new Set([...ones.keys(), ...others.keys()])].flatMap((path) => {
    const [one, other] = [ones.get(path), others.get(path)];
    return one?.text === other?.text && one?.looks === other?.looks ? [] : [[one, other]];
  });
}

function byPath(picture: Picture): Map<string, PictureNode> {
  return new Map(picture.nodes.map((node) => [node.path, node]));
}

/** A short diff: `-` for what only `expected` shows, `+` for what only `actual` shows. Empty if they agree. */
export function diffPictures(expected: Picture, actual: Picture, unsteady: VolatileNodes): string[] {
  // Wrappers may differ freely: only ink reaches the user.
  const steadyInk = ({ nodes }: Picture): PictureNode[] =>
    nodes.filter((node) => node.ink && !unsteady.covers(node));
  const [wanted, found] = [steadyInk(expected), steadyInk(actual)];

  const [missing, extra] = [surplus(wanted, found, describeNode), surplus(found, wanted, describeNode)];
  if (missing.length + extra.length > 0) return [...listed("-", missing), ...listed("+", extra)];

  const at = wanted.findIndex(
    (node, index) => node.text !== found[index]?.text || !lookAlike(node, found[index]),
  );
  const [one, other] = [wanted[at], found[at]];
  if (!one || !other) return [];
  if (one.text !== other.text) return [`- ${line(one)} comes first`, `+ ${line(other)} comes first`];
  return [`- ${line(one)} ${ownLooks(one, other)}`, `+ ${line(other)} ${ownLooks(other, one)}`];
}

/** Whether two nodes look the same. A panned map counts, as it draws the same thing from another origin. */
function lookAlike(one: PictureNode, other: PictureNode): boolean {
  if (one.looks === other.looks) return true;
  const agreeOn = (matters: (look: string) => boolean): boolean =>
    one.looks.split("; ").filter(matters).join() === other.looks.split("; ").filter(matters).join();
  const panned = one.box !== undefined && one.box === other.box && !agreeOn((look) => SHIFT.test(look));
  return panned && agreeOn((look) => !SHIFT.test(look) && !COORDINATES.test(look));
}

function listed(sign: string, nodes: PictureNode[]): string[] {
  const lines = nodes.slice(0, MAX_LINES).map((node) => `${sign} ${line(node)}`);
  return nodes.length > MAX_LINES ? [...lines, `${sign} and ${nodes.length - MAX_LINES} more`] : lines;
}

function line(node: PictureNode): string {
  return excerpt(describeNode(node));
}

function ownLooks(node: PictureNode, other: PictureNode): string {
  const shared = new Set(other.looks.split("; "));
  const own = node.looks.split("; ").filter((look) => !shared.has(look));
  return excerpt(
    own
      .slice(0, MAX_LOOKS)
      .join("; ")
      .replace(/pixels: (\w+)/, "with other pixels (fingerprint $1)"),
  );
}
