import type { PictureNode } from "../trace/picture";
import { parseColour } from "./contrast";
import type { Motion } from "./endless-animations";

const DECLARED_BUSY = '[aria-busy="true"], progress:indeterminate, [role="progressbar"]:not([aria-valuenow])';
const LOADER_NAME = /spinner|loader|loading|skeleton/i;
const NAMING_ATTRIBUTES = ["class", "id", "aria-label", "data-slot"];
const LARGEST_SPINNER = 96;

export function activityOf(element: Element, box: DOMRect, motion?: Motion): PictureNode["activity"] {
  if (element.matches(DECLARED_BUSY)) return "declared";
  if (!motion) return undefined;
  const names = [element, element.parentElement].flatMap((named) =>
    NAMING_ATTRIBUTES.map((attribute) => named?.getAttribute(attribute)),
  );
  const spins =
    motion === "spin" && Math.max(box.width, box.height) <= LARGEST_SPINNER && !element.textContent.trim();
  if (!spins && !LOADER_NAME.test(names.join())) return "animated";
  return isCovered(element, box) ? undefined : "spinner";
}

/** Whether something opaque hides the element. A spinner is often left in place under what has loaded. */
function isCovered(element: Element, { left, top, right, bottom }: DOMRect): boolean {
  const root = element.getRootNode() as Document | ShadowRoot;
  const stack = root.elementsFromPoint((left + right) / 2, (top + bottom) / 2);
  return stack.slice(0, Math.max(0, stack.indexOf(element))).some((above) => {
    const cover = above.getBoundingClientRect();
    const wholly =
      Math.max(cover.left - left, cover.top - top, right - cover.right, bottom - cover.bottom) < 1;
    return wholly && above.getAnimations().length === 0 && isOpaque(above);
  });
}

function isOpaque(element: Element): boolean {
  const { opacity, backgroundColor } = getComputedStyle(element);
  if (opacity !== "1" || !element.checkVisibility({ opacityProperty: true })) return false;
  const shown =
    element instanceof HTMLImageElement ? element.naturalWidth > 0 : element.matches("video, iframe");
  return shown || parseColour(backgroundColor)[3] === 1;
}
