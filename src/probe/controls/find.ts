// What a user could act on, and the structure of what is shown.
import type { Action } from "../../trace/action";
import { renderedChildren } from "../rendered-tree";
import { listensFor } from "./listeners";
import { FIELDS } from "./names";

export const BUTTONS =
  'button, summary, input:is([type="button"], [type="submit"], [type="reset"], [type="image"], [type="checkbox"], [type="radio"]), ' +
  ["button", "tab", "checkbox", "radio", "switch", "menuitem", "menuitemcheckbox", "menuitemradio"]
    .map((role) => `[role="${role}"]`)
    .join();
const OTHER_CLICKABLES =
  'a[href], [role="link"], [role="option"], [role="treeitem"], [role="combobox"]:not(input)';
const TEXT_FIELDS =
  ':is(textarea, input:not([type="range"], [type="file"]), [contenteditable]):read-write, input[type="color"]';
const ROWS = 'tr:has(td), li, [role="row"], [data-action], [data-id]';
const NOT_SHOWN = "head, script, style, template, option, defs, [inert]";
const CLICKS = ["click", "mousedown", "mouseup", "pointerdown", "pointerup"];
const HOVERS = ["mouseenter", "mouseover", "mousemove", "pointerenter", "pointerover", "pointermove"];
export const KEYS = ["keydown", "keyup", "keypress"];
/** Only this many children of an element are visited: the first ones, and the very last. */
const MAX_CHILDREN = 100;

export interface Control {
  element: Element;
  verb: Exclude<Action["do"], "drag">;
  /** The tag names from the root down to the element. Controls in similar rows have the same place. */
  place: string;
}

export interface PageContents {
  controls: Control[];
  /** Each visible element. */
  shown: { element: Element; place: string }[];
}

interface Outer {
  place: string;
  pointer: boolean;
  /**
   * An ancestor listens for clicks or has a pointer cursor, so it may handle clicks on its rows by
   * delegation.
   */
  delegates: boolean;
  inButton: boolean;
}

export function findControls(): PageContents {
  const found: PageContents = { controls: [], shown: [] };
  function visit(element: Element, outer: Outer): void {
    if (element.matches(NOT_SHOWN)) return;
    const style = getComputedStyle(element);
    if (style.display !== "contents" && !element.checkVisibility()) return;
    const place = `${outer.place}/${element.localName}`;
    const pointer = style.cursor === "pointer";
    const isPage = element === document.body || element === document.documentElement;
    const isShown = style.visibility === "visible" && !isPage;
    const isUsable =
      isShown && style.pointerEvents !== "none" && !element.matches(':disabled, [aria-disabled="true"]');
    const verbs = isUsable && !outer.inButton ? verbsOf(element, pointer, outer) : [];
    if (isShown) found.shown.push({ element, place });
    found.controls.push(...verbs.map((verb) => ({ element, verb, place })));

    const delegates =
      !element.matches(ROWS) && (outer.delegates || (!isPage && (pointer || listensFor(element, ["click"]))));
    const inner = { place, pointer, delegates, inButton: outer.inButton || element.matches("button") };
    const children = renderedChildren(element).filter((child) => child instanceof Element);
    children.splice(MAX_CHILDREN - 1, children.length - MAX_CHILDREN);
    for (const child of children) visit(child, inner);
  }
  visit(document.documentElement, { place: "", pointer: false, delegates: false, inButton: false });
  return found;
}

function verbsOf(element: Element, pointer: boolean, outer: Outer): Control["verb"][] {
  const hover = listensFor(element, HOVERS) ? (["hover"] as const) : [];
  if (element.matches("select")) return ["choose"];
  if (element.matches('input[type="range"], [role="slider"]')) return ["slide"];
  if (element.matches(`${BUTTONS}, ${OTHER_CLICKABLES}`)) return [...hover, "click"];
  if (element.matches(TEXT_FIELDS)) return takesEnter(element) ? ["fill", "press"] : ["fill"];
  // A label counts as a control only if its field is hidden. Otherwise the field itself is used.
  const isLabel = element instanceof HTMLLabelElement && element.control?.checkVisibility();
  if (isLabel || element.matches('input[type="file"]')) return [];

  const listens =
    listensFor(element, CLICKS) &&
    (pointer || !element.querySelector(`${BUTTONS}, ${FIELDS}, ${ROWS}`) || element.matches(ROWS));
  const clickable = listens || (pointer && !outer.pointer) || (outer.delegates && element.matches(ROWS));
  const press = element.hasAttribute("tabindex") && listensFor(element, KEYS);
  return [...hover, ...(clickable ? (["click"] as const) : []), ...(press ? (["press"] as const) : [])];
}

function takesEnter(field: Element): boolean {
  // Enter is tried only in a form without a submit button. Other forms are submitted by a click on theirs.
  const { form } = field as HTMLInputElement;
  const submits =
    field.matches("input") && form && !form.querySelector('button:not([type="button"]), [type="submit"]');
  return Boolean(submits) || listensFor(field, KEYS);
}

/**
 * Whether a dialog or an overlay keeps the pointer from the element. Hit testing works only inside the
 * viewport, so outside it only a modal dialog is detected.
 */
export function isCovered(element: Element, modal: Element | undefined): boolean {
  if (modal && !holds(modal, element)) return true;
  const { left, top, width, height } = element.getBoundingClientRect();
  const hit = (element.getRootNode() as Document).elementFromPoint(left + width / 2, top + height / 2);
  for (
    let cover = hit;
    cover && !holds(cover, element) && !holds(element, cover);
    cover = cover.parentElement
  ) {
    const box = cover.getBoundingClientRect();
    const isBackdrop = box.width >= innerWidth * 0.8 && box.height >= innerHeight * 0.8;
    if (isBackdrop && ["fixed", "absolute"].includes(getComputedStyle(cover).position)) return true;
  }
  return false;
}

/** Like `contains`, but through shadow roots and slots. */
export function holds(outer: Element, inner: Element): boolean {
  for (
    let node: Node | null | undefined = inner;
    node;
    node = (node as Element).assignedSlot ?? node.parentNode ?? (node as ShadowRoot).host
  )
    if (node === outer) return true;
  return false;
}
