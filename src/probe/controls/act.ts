// Simulates a user's pointer and keyboard. The browser skips most default actions for synthetic events, so
// those, such as submitting a form on Enter, are performed here.
import type { Action } from "../../trace/action";
import { withBuiltIns } from "../built-ins";
import { findControls, holds, isCovered } from "./find";
import { findNamed, normalizeName } from "./names";

const BUBBLING = { bubbles: true, cancelable: true, composed: true };
const KEY_CODES: Record<string, number | undefined> = { Enter: 13, Escape: 27, End: 35, Home: 36 };

let hovered: Element | undefined;
/**
 * The element with the simulated focus. The real focus may be in the page around the View, so it stays put.
 */
let focused: Element | undefined;

/** Performs the action. Returns false if the element or option that it names was not found. */
export function act(action: Action): boolean {
  const { do: verb, on, value = "" } = action;
  const element = withBuiltIns(() => (on === undefined ? keyTarget() : find(action)));
  if (!element) return false;
  const left = hovered && !holds(hovered, element) ? hovered : undefined;
  if (verb === "hover") {
    if (left) leave(left);
    hovered = element;
    point(element, "over", "enter", "move");
    return true;
  }
  const done = perform(verb, element, value);
  // The pointer leaves only after the action, since the control may be visible only during the hover.
  if (left) leave(left);
  return done;
}

export function isSecret(action: Action): boolean {
  return !!find(action)?.matches('[type="password"]');
}

function perform(verb: Action["do"], element: Element, value: string): boolean {
  if (verb === "drag") return drag(element, value);
  if (verb !== "press") focus(element);
  if (verb === "click") point(element, "down", "up", "click");
  else if (verb === "press") press(element, value);
  else if (verb === "choose") return choose(element as HTMLSelectElement, value);
  else if (verb === "slide" && !element.matches("input")) press(element, value === "min" ? "Home" : "End");
  else setValue(element, value);
  return true;
}

/** Finds the named control among those that take this kind of action, or else any element with that text. */
function find(action: Pick<Action, "on" | "nth"> & { do: string }): Element | undefined {
  const { controls, shown } = findControls();
  const modal = shown.findLast(({ element }) => element.matches("dialog:modal"))?.element;
  const candidates = controls.filter(
    ({ verb }) =>
      verb === action.do ||
      (action.do === "press" && verb === "fill" && !controls.some((other) => other.verb === "press")),
  );
  const others = ["click", "hover", "press", "drag"].includes(action.do)
    ? shown.filter(({ element }) => !element.firstElementChild && !element.matches(":disabled"))
    : [];
  const found =
    findNamed(
      action,
      candidates.map(({ element }) => element),
    ) ??
    findNamed(
      action,
      others.map(({ element }) => element),
    );
  return found && !isCovered(found, modal) ? found : undefined;
}

function keyTarget(): Element {
  const dialog = findControls().shown.findLast(({ element }) =>
    element.matches('dialog[open], [role="dialog"]'),
  );
  return dialog?.element ?? (focused?.isConnected ? focused : document.body);
}

function focus(element: Element): void {
  if (element === focused) return;
  for (const [target, types] of [
    [focused, ["blur", "focusout"]],
    [element, ["focus", "focusin"]],
  ] as const)
    for (const type of types)
      target?.dispatchEvent(new FocusEvent(type, { bubbles: /in|out/.test(type), composed: true }));
  focused = element;
}

function leave(element: Element): void {
  hovered = undefined;
  point(element, "out", "leave");
}

/**
 * Dispatches pointer and mouse events at the middle of the element. For a table row they go to the first cell
 * without a control, since a delegated listener may inspect `event.target`.
 */
function point(element: Element, ...phases: string[]): void {
  const { left, top, width, height } = element.getBoundingClientRect();
  const target =
    (element.matches("tr") &&
      [...element.children].find((cell) => !cell.querySelector("a, button, input"))) ||
    element;
  for (const phase of phases) {
    const bubbles = !["enter", "leave"].includes(phase);
    const init = {
      ...BUBBLING,
      bubbles,
      view: window,
      clientX: left + width / 2,
      clientY: top + height / 2,
      buttons: Number(phase === "down"),
    };
    // Use the mouse's pointer id, which always exists, so that `setPointerCapture` does not throw.
    const pointer = { ...init, pointerId: 1, pointerType: "mouse", isPrimary: true, width: 1, height: 1 };
    if (phase === "click") target.dispatchEvent(new PointerEvent("click", { ...pointer, detail: 1 }));
    else {
      (bubbles ? target : element).dispatchEvent(
        new PointerEvent(`pointer${phase}`, { ...pointer, pressure: init.buttons / 2 }),
      );
      (bubbles ? target : element).dispatchEvent(new MouseEvent(`mouse${phase}`, init));
    }
  }
}

function press(element: Element, key: string): void {
  const init = { ...BUBBLING, key, code: key, keyCode: KEY_CODES[key], which: KEY_CODES[key] };
  const goesOn = element.dispatchEvent(new KeyboardEvent("keydown", init));
  if (goesOn && key === "Enter" && element.dispatchEvent(new KeyboardEvent("keypress", init))) {
    if (element.matches("button, a[href]")) (element as HTMLElement).click();
    else if (element instanceof HTMLInputElement) element.form?.requestSubmit();
  }
  const dialog = element.closest<HTMLDialogElement>("dialog:modal");
  if (goesOn && key === "Escape" && dialog?.dispatchEvent(new Event("cancel", { cancelable: true })))
    dialog.close();
  element.dispatchEvent(new KeyboardEvent("keyup", init));
}

function choose(select: HTMLSelectElement, label: string): boolean {
  const option = [...select.options].find(
    (each) => normalizeName(each.label) === normalizeName(label) || each.value === label,
  );
  if (option) setValue(select, option.value);
  return !!option;
}

function setValue(field: Element, value: string): void {
  writeValue(field, value);
  field.dispatchEvent(new KeyboardEvent("keyup", { ...BUBBLING, key: value.at(-1) ?? "Backspace" }));
  field.dispatchEvent(new Event("change", { bubbles: true }));
}

/** Sets the value as a user who is still typing would: the field gets `input` but no `change`. */
export function writeValue(field: Element, value: string): void {
  // Use the prototype's setter. React wraps the element's own, and would ignore the event that follows.
  if (field.matches("input, textarea, select"))
    Reflect.set(Object.getPrototypeOf(field), "value", value, field);
  else (field.lastElementChild ?? field).textContent = value;
  field.dispatchEvent(
    new InputEvent("input", { bubbles: true, composed: true, inputType: "insertText", data: value }),
  );
}

function drag(element: Element, onto: string): boolean {
  const target = withBuiltIns(() => find({ do: "drag", on: onto }));
  if (!target) return false;
  const source = element.closest('[draggable="true"]');
  point(element, "down", "move");
  if (source) {
    const init = { ...BUBBLING, dataTransfer: new DataTransfer() };
    source.dispatchEvent(new DragEvent("dragstart", init));
    for (const type of ["dragenter", "dragover", "drop"]) target.dispatchEvent(new DragEvent(type, init));
    source.dispatchEvent(new DragEvent("dragend", init));
  } else point(target, "move", "move", "up");
  return true;
}
