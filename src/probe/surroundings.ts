import type { Colour } from "./contrast";
import { backgroundOf, type Background } from "./background";
import { inheritedLooks } from "./appearance";

const EDGE_TOLERANCE = 24;

/**
 * How an element and its ancestors affect its content. Vertical positions are measured from the page's top.
 */
export interface Surroundings {
  looks: string[];
  /** Content below this position is hidden by a box that scrolls or clips. */
  visibleUntil: number;
  /** Content below this position cannot be scrolled into view. */
  reachableUntil: number;
  /** Whether those two limits come from a box of the View's own, and not from the frame. */
  boxed: boolean;
  /** Whether that box fills the frame, so that the frame's height is what hides content. */
  squeezed: boolean;
  background?: Background;
  /** A filter or a blend mode changes all colours. */
  filtered: boolean;
  opacity: number;
  alert: boolean;
}

export function isPage(element: Element): boolean {
  return element === document.documentElement || element === document.body;
}

/** The element whose `overflow` applies to the frame. */
function viewportElement(): Element {
  const root = document.documentElement;
  return getComputedStyle(root).overflow === "visible" ? (document.body ?? root) : root;
}

export function pageScrolls(axis: "overflowX" | "overflowY"): boolean {
  return !["hidden", "clip"].includes(getComputedStyle(viewportElement())[axis]);
}

export function clips(element: Element, style: CSSStyleDeclaration): boolean {
  if (style.overflowY === "visible" || ["inline", "contents"].includes(style.display)) return false;
  return !isPage(element) || element !== viewportElement();
}

export function pageSurroundings(backdrop: Colour): Surroundings {
  const reachableUntil = pageScrolls("overflowY") ? Infinity : innerHeight;
  return {
    looks: [],
    visibleUntil: Infinity,
    reachableUntil,
    boxed: false,
    squeezed: false,
    background: [backdrop],
    filtered: false,
    opacity: 1,
    alert: false,
  };
}

export function enter(
  outer: Surroundings,
  element: Element,
  style: CSSStyleDeclaration,
  box: DOMRect,
): Surroundings {
  const opacity = outer.opacity * Number(style.opacity);
  const inner: Surroundings = {
    ...outer,
    looks: [...outer.looks, ...inheritedLooks(element, style)],
    background: backgroundOf(style, outer.background, opacity),
    filtered: outer.filtered || style.filter !== "none" || style.mixBlendMode !== "normal",
    opacity,
    alert: outer.alert || element.matches('[role="alert"], [class*="error" i], [id*="error" i]'),
  };
  // Fixed elements stay with the frame, whatever its height.
  if (style.position === "fixed")
    Object.assign(inner, { visibleUntil: 0, reachableUntil: innerHeight, boxed: true });
  if (!clips(element, style)) return inner;

  const bottom = box.bottom + scrollY;
  const scrollsInView =
    ["auto", "scroll"].includes(style.overflowY) && box.top + scrollY < inner.reachableUntil;
  return {
    ...inner,
    visibleUntil: Math.min(inner.visibleUntil, bottom),
    reachableUntil: scrollsInView ? Infinity : Math.min(inner.reachableUntil, bottom),
    boxed: true,
    squeezed: box.bottom > innerHeight - EDGE_TOLERANCE && box.height > innerHeight / 4 - 1,
  };
}
