// Notes what a person or a test does in a live View, so that a check can do the same.
import type { Action } from "../../trace/action";
import { withBuiltIns } from "../built-ins";
import { findControls } from "./find";
import { nameOf, tidied } from "./names";

/** They stay in the View's frame until they are asked for, since one may hold a password. */
export function noteUserActions(): Action[] {
  const actions: Action[] = [];
  let typedInto: Element | undefined;

  function note(verb: Action["do"], path: EventTarget[], value?: string): void {
    const takers = findControls().controls.flatMap((control) =>
      control.verb === verb ? control.element : [],
    );
    const element = path.find((each) => takers.includes(each as Element)) as Element | undefined;
    if (!element && verb !== "press") return;
    // A field's value counts once, however many keys it took.
    if (value !== undefined && verb !== "press" && element === typedInto) actions.pop();
    typedInto = verb === "fill" || verb === "slide" ? element : undefined;
    const on = element && nameOf(element);
    const nth = takers.filter((other) => nameOf(other) === on).indexOf(element as Element) + 1;
    actions.push({ do: verb, on, ...(nth > 1 && { nth }), value });
  }

  function onInput(path: EventTarget[]): void {
    const field = path[0] as HTMLInputElement;
    if (field instanceof HTMLSelectElement)
      note("choose", path, tidied(field.selectedOptions[0]?.label ?? ""));
    else note(field.type === "range" ? "slide" : "fill", path, field.value ?? field.innerText);
  }

  function onEvent(event: Event): void {
    const [path, { key }] = [event.composedPath(), event as KeyboardEvent];
    // A test's tool chooses options and moves sliders by script.
    if (event.type === "input") onInput(path);
    else if (event.isTrusted && event.type === "click") note("click", path);
    // Enter on a button, or in a form with one, comes as a click too.
    else if (event.isTrusted && (key === "Escape" || (key === "Enter" && takesPress(path[0]))))
      note("press", key === "Enter" ? path : [], key);
  }
  const takesPress = (target: unknown): boolean =>
    findControls().controls.some(({ verb, element }) => verb === "press" && element === target);

  for (const type of ["click", "input", "keydown"])
    addEventListener(type, (event) => withBuiltIns(() => onEvent(event)), { capture: true });
  return actions;
}
