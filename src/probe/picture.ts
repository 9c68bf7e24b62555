import type { McpUiTheme } from "@modelcontextprotocol/ext-apps/app-bridge";
import type { Picture, PictureNode } from "../trace/picture";
import { hash } from "../values/hash";
import { backdropFor, parseColour } from "./contrast";
import { withoutOwnOrigin } from "./describe";
import { rewindEndlessAnimations } from "./endless-animations";
import { contrastOn, liesOnUnseenPaint } from "./background";
import { fontsOf } from "./fonts";
import { findHiddenText } from "./hidden-text";
import { activityOf } from "./loading-signs";
import { middleOf } from "./long-lists";
import { inkOf, looksOf, textOf } from "./appearance";
import { onPage, paneOf, viewportPane } from "./panes";
import { renderedChildren } from "./rendered-tree";
import { isVisuallyHidden } from "./visually-hidden";
import { clips, enter, isPage, pageScrolls, pageSurroundings, type Surroundings } from "./surroundings";
import { tapTargetOf } from "./tap-target";
import { EDITABLE } from "./typing";

const MAX_NODES = 20_000;
/**
 * A frame shorter than this clips everything. That is a sizing fault, and must not be taken for a blank View.
 */
const COLLAPSED_FRAME_HEIGHT = 20;
/** What WCAG AA asks of large and of other text. Better contrast is not worth recording. */
const [LARGE_TEXT_CONTRAST, TEXT_CONTRAST] = [3, 4.5];
/**
 * How many texts with a contrast between those limits are recorded. They are common, and verifying the
 * background of each takes time.
 */
const MAX_MUTED_TEXTS = 50;
const NEVER_DRAWN =
  "head, script, style, template, defs, symbol, marker, clipPath, mask, title, desc, option";

export function takePicture(
  theme: McpUiTheme,
  ignore: string[] = [],
): Omit<Picture, "changedAtMs" | "spunMs"> {
  const builder = new PictureBuilder(["[data-viewlab-ignore]", ...ignore].join(", "));
  builder.visit(document.documentElement, "", pageSurroundings(backdropFor(theme)));
  const { scrollWidth, clientWidth } = document.documentElement;
  const nodes = builder.finish();
  const showsContent = nodes.some(({ ink }) => ink === "content");
  return {
    nodes,
    ...fontsOf(builder.fontFamilies),
    hiddenText: showsContent ? undefined : findHiddenText(document.documentElement),
    frameHeight: innerHeight,
    viewport: viewportPane(),
    furthest: builder.furthest?.path,
    inkBottom: Math.round(builder.inkBottom),
    squeezedHeight: Math.round(builder.squeezedHeight),
    // A page that cannot scroll may hide decoration off its side, but not text.
    overflowWidth: Math.round(
      Math.max(0, (pageScrolls("overflowX") ? scrollWidth : builder.textReach) - clientWidth),
    ),
  };
}

/** Builds the nodes and measurements of a picture in one walk over the rendered elements. */
class PictureBuilder {
  inkBottom = 0;
  /** How far text extends sideways. Each reach is measured from the side at which the page's lines start. */
  textReach = 0;
  furthest?: { path: string; reach: number };
  squeezedHeight = 0;
  readonly fontFamilies = new Set<string>();
  #mutedTexts = 0;
  readonly #nodes: PictureNode[] = [];
  readonly #collapsed = innerHeight < COLLAPSED_FRAME_HEIGHT;
  readonly #rightToLeft = getComputedStyle(document.body ?? document.documentElement).direction === "rtl";
  readonly #animated = rewindEndlessAnimations();
  readonly #faintTexts: { node: PictureNode; element: Element; box: DOMRect }[] = [];
  readonly #surfaces: { element: Element; box: DOMRect }[] = [];

  constructor(private readonly ignored: string) {}

  /** Says whether the element made it into the picture. */
  visit(element: Element, path: string, outer: Surroundings): boolean {
    if (this.#nodes.length >= MAX_NODES || element.matches(NEVER_DRAWN)) return false;
    const style = getComputedStyle(element);
    const box = element.getBoundingClientRect();
    if (this.#isHidden(element, style, box)) return false;
    if (element.matches(this.ignored)) {
      this.#nodes.push({ path, text: "", looks: "ignored", ink: "content" });
      return true;
    }

    const inner = enter(outer, element, style, box);
    const children = renderedChildren(element);
    const node = this.#describe(element, path, style, box, inner, children);
    const position = this.#nodes.push(node);
    let count = 0;
    const middle = middleOf(element);
    if (middle) this.#nodes.push(summaryOf(middle, path));
    for (const child of children) {
      if (middle?.has(child)) continue;
      if (child instanceof Element && this.visit(child, `${path}/${child.localName}:${count}`, inner))
        count++;
    }

    const inkBox = (node.text && textBox(children)) || box;
    if (node.text) node.textBox = onPage(inkBox);
    if (node.text) this.fontFamilies.add(style.fontFamily);
    if (style.position === "fixed") node.fixed = true;
    if ((node.text || count > 0) && clips(element, style)) node.pane = paneOf(element, style, box);
    if (node.ink === "content" || (node.ink && count === 0)) this.#measure(node, element, inkBox, inner);
    // The text of a frame has the colours of its own document.
    if (node.text && element.localName !== "iframe")
      this.#measureContrast(node, element, style, inkBox, inner);
    if (node.ink && (node.ink === "box" || !node.text)) this.#surfaces.push({ element, box });
    const empty = !node.ink && !node.activity && !node.editable && count === 0;
    if (empty) this.#nodes.length = position - 1;
    return !empty;
  }

  /**
   * Returns the nodes. It first drops the contrast of text that lies on something other than its ancestors,
   * since that background is unknown.
   */
  finish(): PictureNode[] {
    for (const { node, element, box } of this.#faintTexts) {
      const [x, y] = [box.left + box.width / 2, box.top + box.height / 2];
      const beneath = ({
        element: other,
        box: { left, right, top, bottom },
      }: {
        element: Element;
        box: DOMRect;
      }): boolean => left <= x && x <= right && top <= y && y <= bottom && !other.contains(element);
      if (this.#surfaces.some(beneath) || liesOnUnseenPaint(element, box)) delete node.contrast;
    }
    return this.#nodes;
  }

  #isHidden(element: Element, style: CSSStyleDeclaration, box: DOMRect): boolean {
    const rendered = style.display === "contents" || element.checkVisibility();
    const transparent = style.opacity === "0" && !this.#animated.has(element);
    const folded = clips(element, style) && (box.width <= 1 || (box.height <= 1 && !this.#collapsed));
    return !rendered || transparent || folded || isVisuallyHidden(style, box);
  }

  #describe(
    element: Element,
    path: string,
    style: CSSStyleDeclaration,
    box: DOMRect,
    inner: Surroundings,
    children: Node[],
  ): PictureNode {
    if (style.visibility !== "visible") return { path, text: "", looks: "" };
    const text = withoutOwnOrigin(textOf(element, children));
    const hasArea =
      element instanceof SVGGeometryElement || (box.width > 0 && (box.height > 0 || this.#collapsed));
    const ink = text ? "content" : hasArea && !isPage(element) ? inkOf(element, style) : undefined;
    const looks = ink
      ? [
          ...inner.looks,
          ...looksOf(element, style),
          `behind it: ${inner.background?.map((colour) => `rgb(${colour.slice(0, 3).join(", ")})`).join(" to ") ?? "an image"}`,
        ]
      : [];
    const target = hasArea && tapTargetOf(element, style, box);
    return {
      path,
      text,
      looks: looks.join("; "),
      ink,
      ...(ink && { box: onPage(box) }),
      ...(target && { target }),
      ...(hasArea && { activity: activityOf(element, box, this.#animated.get(element)) }),
      ...(inner.alert && { alert: true }),
      ...(hasArea && element.matches(EDITABLE) && { editable: true }),
    };
  }

  #measure(node: PictureNode, element: Element, box: DOMRect, inner: Surroundings): void {
    const [top, bottom] = [box.top + scrollY, box.bottom + scrollY];
    const visibleBottom = Math.min(bottom, inner.visibleUntil);
    this.inkBottom = Math.max(this.inkBottom, visibleBottom);
    if (inner.squeezed) this.squeezedHeight = Math.max(this.squeezedHeight, bottom - visibleBottom);
    const reach = this.#rightToLeft
      ? document.documentElement.clientWidth - box.left - scrollX
      : box.right + scrollX;
    if (!inner.boxed && reach > (this.furthest?.reach ?? 0)) this.furthest = { path: node.path, reach };
    // SVG text never counts as cut off, since the user may be able to pan the drawing, which we cannot
    // detect.
    if (!node.text || element instanceof SVGElement) return;
    if (!inner.boxed) this.textReach = Math.max(this.textReach, reach);
    const halfLine = Math.min(box.height / 2, 8);
    if (bottom - halfLine > inner.reachableUntil) node.cutOff = inner.boxed ? "box" : "frame";
    else if (top + halfLine < 0) node.cutOff = "box";
  }

  #measureContrast(
    node: PictureNode,
    element: Element,
    style: CSSStyleDeclaration,
    box: DOMRect,
    { background, filtered, opacity }: Surroundings,
  ): void {
    const colour = parseColour(element instanceof SVGElement ? style.fill : style.webkitTextFillColor);
    const outlined = style.textShadow !== "none" || style.stroke !== "none";
    const dimmedOnPurpose =
      colour[3] === 0 ||
      opacity < 0.6 ||
      element.closest(':disabled, [aria-disabled="true"], [aria-hidden="true"]');
    if (!background || filtered || outlined || dimmedOnPurpose) return;
    const contrast = contrastOn(background, colour, opacity);
    if (contrast >= TEXT_CONTRAST) return;
    if (contrast >= LARGE_TEXT_CONTRAST && (isLarge(style) || this.#mutedTexts++ >= MAX_MUTED_TEXTS)) return;
    // Rounding must not lift a ratio to the very limit that it falls short of.
    const limit = contrast < LARGE_TEXT_CONTRAST ? LARGE_TEXT_CONTRAST : TEXT_CONTRAST;
    node.contrast = Math.min(Math.round(contrast * 10), limit * 10 - 1) / 10;
    this.#faintTexts.push({ node, element, box });
  }
}

/** One node for the skipped rows, with a hash of their text so that a change in them changes the picture. */
function summaryOf(rows: Set<Node>, path: string): PictureNode {
  const text = [...rows].map(({ textContent }) => textContent).join();
  return { path: `${path}/rows`, text: "", looks: `${rows.size} more rows: ${hash(text)}`, ink: "content" };
}

/** WCAG calls text large from 18 points on, or from 14 points if it is bold. */
function isLarge({ fontSize, fontWeight }: CSSStyleDeclaration): boolean {
  const points = parseFloat(fontSize) * 0.75;
  return Math.round(points * 10) / 10 >= (Number(fontWeight) >= 700 ? 14 : 18);
}

/** The box of the last non-blank text node among these, which leaves out the element's padding. */
function textBox(nodes: Node[]): DOMRect | undefined {
  const last = nodes.findLast((node) => node instanceof Text && node.data.trim());
  if (!last) return undefined;
  const range = new Range();
  range.selectNode(last);
  const box = range.getBoundingClientRect();
  return box.height > 0 ? box : undefined;
}
