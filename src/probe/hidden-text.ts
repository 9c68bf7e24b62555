import type { Picture } from "../trace/picture";
import { excerpt } from "../values/excerpt";
import { renderedChildren } from "./rendered-tree";

const HOLDS_NO_CONTENT = "head, script, style, template, noscript";

/** The last text of the document that a style keeps out of sight. It explains a View that shows nothing. */
export function findHiddenText(element: Element, hiddenBy?: string): Picture["hiddenText"] {
  if (element.matches(HOLDS_NO_CONTENT)) return undefined;
  const by = hiddenBy ?? hidingStyleOf(element);
  for (const child of renderedChildren(element).reverse()) {
    const text = child instanceof Text && child.data.trim();
    if (text && by) return { text: excerpt(text, 60), by };
    const found = child instanceof Element && findHiddenText(child, by);
    if (found) return found;
  }
  return undefined;
}

function hidingStyleOf(element: Element): string | undefined {
  const { display, visibility, opacity, overflowY } = getComputedStyle(element);
  const style = [
    display === "none" && (element.hasAttribute("hidden") ? "the attribute hidden" : "display: none"),
    visibility !== "visible" && `visibility: ${visibility}`,
    opacity === "0" && "opacity: 0",
    overflowY !== "visible" && element.clientHeight <= 1 && `overflow: ${overflowY} and no height`,
  ].find(Boolean);
  return style
    ? `<${element.localName}${element.id && ` id="${excerpt(element.id, 40)}"`}> has ${style}`
    : undefined;
}
