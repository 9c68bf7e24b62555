// The boxes that clip or scroll what they hold, and how far the user can scroll them.
import type { Pane } from "../trace/picture";
import { pageScrolls } from "./surroundings";

const SCROLLING = ["auto", "scroll"];

/** A box as a picture stores it: left, top, width and height, measured from the page's corner. */
export function onPage({ left, top, width, height }: DOMRect): string {
  return [left + scrollX, top + scrollY, width, height].map(Math.round).join();
}

export function paneOf(element: Element, style: CSSStyleDeclaration, box: DOMRect): Pane {
  const [sideways, vertically] = [SCROLLING.includes(style.overflowX), SCROLLING.includes(style.overflowY)];
  return { box: onPage(box), ...scrollRoom(element, sideways, vertically) };
}

export function viewportPane(): Pane {
  const page = document.scrollingElement ?? document.documentElement;
  return {
    box: onPage(new DOMRect(0, 0, innerWidth, innerHeight)),
    ...scrollRoom(page, pageScrolls("overflowX"), pageScrolls("overflowY")),
  };
}

function scrollRoom(element: Element, sideways: boolean, vertically: boolean): Omit<Pane, "box"> {
  const across = sideways ? element.scrollWidth - element.clientWidth : 0;
  const down = vertically ? element.scrollHeight - element.clientHeight : 0;
  if (across <= 0 && down <= 0) return {};
  // A box that fills from the right or from the bottom starts at that end, and counts its offset down from zero.
  const { direction, flexDirection } = getComputedStyle(element);
  const passed = (offset: number, range: number, fromEnd: boolean): number =>
    Math.round(range > 0 ? offset + (offset < 0 || (fromEnd && offset === 0) ? range : 0) : 0);
  const left = passed(
    element.scrollLeft,
    across,
    (direction === "rtl") !== (flexDirection === "row-reverse"),
  );
  const top = passed(element.scrollTop, down, flexDirection === "column-reverse");
  return { beyond: { top, right: across - left, bottom: down - top, left } };
}
