// Copies go into a document without a window, where no constructor runs and nothing loads.
import { SCROLLED } from "../trace/snapshot";
import { middleOf } from "./long-lists";
import { shadowRootOf } from "./rendered-tree";

const LEFT_OUT = new Set(["script", "noscript", "template", "link", "meta", "base", "style"]);
/** An address may hold a key, and a snapshot loads none anyway. */
const ADDRESSES = ["src", "srcset", "srcdoc", "href", "xlink:href", "poster", "data", "action"];
const TIMING_KEYS = ["offset", "computedOffset", "easing", "composite"];
const MAX_PIXELS_ACROSS = 1600;

const inert = document.implementation.createHTMLDocument();

/** The properties that a script is animating, which no attribute shows. */
let animated = new Map<Element | null, string[]>();

/** What the document shows, with the state that markup alone would lose. */
export function copyOfDocument(animations: Animation[]): string {
  animated = new Map();
  for (const { effect } of animations) {
    if (!(effect instanceof KeyframeEffect) || effect.pseudoElement) continue;
    const properties = effect
      .getKeyframes()
      .flatMap(Object.keys)
      .filter((key) => !TIMING_KEYS.includes(key));
    animated.set(effect.target, [...(animated.get(effect.target) ?? []), ...properties]);
  }
  return copyOf(document.documentElement)?.outerHTML ?? "";
}

function copyOf(element: Element): Element | undefined {
  if (LEFT_OUT.has(element.localName)) return undefined;
  const copy = inert.importNode(element);
  for (const name of copy.getAttributeNames()) {
    if (name.startsWith("on")) copy.removeAttribute(name);
    else if (ADDRESSES.includes(name) && !/^(data:|#)/.test(copy.getAttribute(name) ?? ""))
      copy.setAttribute(name, "#");
  }
  const shadow = shadowRootOf(element);
  if (shadow) copy.append(declarative(shadow));
  copyChildren(element, copy);
  copyState(element, copy);
  for (const property of animated.get(element) ?? [])
    Reflect.set((copy as HTMLElement).style, property, Reflect.get(getComputedStyle(element), property));
  return copy;
}

/** The CSS of a sheet: its source text if it has one, or else its rules, which a script has inserted. */
export function cssOf(sheet: CSSStyleSheet): string {
  if (sheet.disabled) return "";
  const { mediaText } = sheet.media;
  try {
    const css = sheet.ownerNode?.textContent || [...sheet.cssRules].map(({ cssText }) => cssText).join("\n");
    return mediaText ? `@media ${mediaText} { ${css} }` : css;
  } catch {
    // A sheet from another origin cannot be read.
    return "";
  }
}

function copyChildren(from: ParentNode, to: ParentNode): void {
  const middle = middleOf(from);
  const [firstSkipped] = middle ?? [];
  for (let child = from.firstChild; child; child = child.nextSibling) {
    if (middle && child === firstSkipped) to.append(gapFor([...middle] as Element[]));
    if (middle?.has(child)) continue;
    const copy = child instanceof Element ? copyOf(child) : child instanceof Text && child.data;
    if (copy) to.append(copy);
  }
}

/** A placeholder for omitted rows. It is as high as they are, so that what follows keeps its position. */
function gapFor(rows: Element[]): Element {
  const [top = 0, bottom = 0] = [
    rows[0]?.getBoundingClientRect().top,
    rows.at(-1)?.getBoundingClientRect().bottom,
  ];
  const isInTable = rows[0]?.localName === "tr";
  const gap = inert.createElement(isInTable ? "tr" : "div");
  const label = isInTable
    ? gap.appendChild(Object.assign(inert.createElement("td"), { colSpan: 1000 }))
    : gap;
  label.textContent = `${rows.length} more rows, which a snapshot leaves out`;
  gap.style.cssText = `height: ${bottom - top}px; vertical-align: top; grid-column: 1 / -1; flex: 0 0 auto`;
  return gap;
}

function declarative(shadow: ShadowRoot): HTMLTemplateElement {
  const template = inert.createElement("template");
  template.setAttribute("shadowrootmode", "open");
  const textContent = [...shadow.styleSheets, ...shadow.adoptedStyleSheets].map(cssOf).join("\n");
  template.content.append(Object.assign(inert.createElement("style"), { textContent }));
  copyChildren(shadow, template.content);
  return template;
}

function copyState(element: Element, copy: Element): void {
  const { scrollLeft, scrollTop } = element;
  if (scrollLeft || scrollTop) copy.setAttribute(SCROLLED, `${scrollLeft} ${scrollTop}`);
  if (element instanceof HTMLInputElement) {
    copy.setAttribute(
      "value",
      element.type === "password" ? "•".repeat(element.value.length) : element.value,
    );
    copy.toggleAttribute("checked", element.checked);
  } else if (element instanceof HTMLTextAreaElement) {
    copy.textContent = element.value;
  } else if (element instanceof HTMLOptionElement) {
    copy.toggleAttribute("selected", element.selected);
  } else if (element instanceof HTMLCanvasElement) {
    // Without scripts a canvas is laid out as its fallback content, so it needs a box of its own.
    const { width, height, display } = getComputedStyle(element);
    Object.assign((copy as HTMLElement).style, {
      width,
      height,
      display: display === "inline" ? "inline-block" : display,
      background: `url("${pixelsOf(element, element.width, element.height)}") 0 0 / 100% 100%`,
    });
    copy.replaceChildren();
  } else if (element instanceof HTMLImageElement && !element.currentSrc.startsWith("data:")) {
    copy.removeAttribute("srcset");
    copy.setAttribute("src", pixelsOf(element, element.naturalWidth, element.naturalHeight));
  }
}

function pixelsOf(source: CanvasImageSource, width: number, height: number): string {
  const scale = Math.min(1, MAX_PIXELS_ACROSS / Math.max(width, height));
  const canvas = Object.assign(document.createElement("canvas"), {
    width: width * scale,
    height: height * scale,
  });
  try {
    canvas
      .getContext("2d", { willReadFrequently: true })
      ?.drawImage(source, 0, 0, canvas.width, canvas.height);
    return canvas.toDataURL();
  } catch {
    // The canvas is empty, or is tainted by pixels from another origin.
    return "data:,";
  }
}
