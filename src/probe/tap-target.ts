import type { TapTarget } from "../trace/picture";
import { excerpt } from "../values/excerpt";
import { onPage } from "./panes";

const ROLES = ["button", "link", "tab", "checkbox", "radio", "switch", "menuitem", "option", "slider"];
const CONTROLS = `button, a[href], input, select, textarea, summary, ${ROLES.map((role) => `[role="${role}"]`).join(", ")}`;
const MAX_NAME_LENGTH = 60;

/** Where a finger can operate this element, if it is a control. */
export function tapTargetOf(
  element: Element,
  style: CSSStyleDeclaration,
  box: DOMRect,
): TapTarget | undefined {
  if (!element.matches(CONTROLS) || style.pointerEvents === "none") return undefined;
  if (element.matches(':disabled, [aria-disabled="true"]') || element.closest("[inert]")) return undefined;
  const labels = [...((element as HTMLInputElement).labels ?? [])];
  // A tap on a label operates its control too.
  const areas = [
    widenedByPseudoElements(element, box),
    ...labels.map((each) => each.getBoundingClientRect()),
  ];
  const shorterSide = ({ width, height }: DOMRect): number => Math.min(width, height);
  const largest = areas.reduce((best, area) => (shorterSide(area) > shorterSide(best) ? area : best));
  const inSentence = style.display === "inline" && hasTextBeside(element);
  return { name: nameOf(element, labels), box: onPage(largest), ...(inSentence && { inSentence }) };
}

/** A small icon is often given a larger area to tap by an unseen `::before` or `::after`. */
function widenedByPseudoElements(element: Element, box: DOMRect): DOMRect {
  let { width, height } = box;
  for (const pseudo of ["::before", "::after"]) {
    const style = getComputedStyle(element, pseudo);
    if (style.content === "none" || style.position !== "absolute") continue;
    width = Math.max(width, parseFloat(style.width) || 0);
    height = Math.max(height, parseFloat(style.height) || 0);
  }
  return new DOMRect(box.left - (width - box.width) / 2, box.top - (height - box.height) / 2, width, height);
}

function hasTextBeside({ parentElement, textContent }: Element): boolean {
  if (!parentElement) return false;
  const siblings = [...parentElement.childNodes];
  if (siblings.some((node) => node instanceof Text && node.data.trim())) return true;
  const onlyWraps = parentElement.textContent === textContent;
  return onlyWraps && getComputedStyle(parentElement).display === "inline" && hasTextBeside(parentElement);
}

function nameOf(element: Element, labels: Element[]): string {
  const name = [
    element.getAttribute("aria-label"),
    labels[0]?.textContent,
    element.matches("select, textarea") ? undefined : element.textContent,
    ...["title", "placeholder", "value"].map((attribute) => element.getAttribute(attribute)),
  ].find((text) => text?.trim());
  return excerpt(name?.replace(/\s+/g, " ").trim() ?? "", MAX_NAME_LENGTH);
}
