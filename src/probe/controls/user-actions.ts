// Notes what a person or a test does in a live View, so that a check can do the same.
import type { Action } from "../../trace/action";
import { withBuiltIns } from "../built-ins";
import { findControls } from "./find";
import { nameOf, normalizeName } from "./names";

/**
 * Returns a list that grows as the user acts. It stays in the View's frame until the host asks for it, since
 * an action may hold a password.
 */
export function noteUserActions(): Action[] {
  const actions: Action[] = [];
  let typedInto: Element | undefined;

  function note(verb: Action["do"], path: EventTarget[], value?: string): void {
    const candidates = findControls().controls.flatMap((control) =>
      control.verb === verb ? control.element : [],
    );
    const element = path.find((each) => candidates.includes(each as Element)) as Element | undefined;
    if (!element && verb !== "press") return;
    // A field's value counts once, however many keys it took.
    if (value !== undefined && verb !== "press" && element === typedInto) actions.pop();
    typedInto = verb === "fill" || verb === "slide" ? element : undefined;
    const on = element && nameOf(element);
    const nth = candidates.filter((other) => nameOf(other) === on).indexOf(element as Element) + 1;
    actions.push({ do: verb, on, ...(nth > 1 && { nth }), value });
  }

  function onInput(path: EventTarget[]): void {
    const field = path[0] as HTMLInputElement;
    if (field instanceof HTMLSelectElement)
      note("choose", path, normalizeName(field.selectedOptions[0]?.label ?? ""));
    else note(field.type === "range" ? "slide" : "fill", path, field.value ?? field.innerText);
  }

  function onEvent(event: Event): void {
    const [path, { key }] = [event.composedPath(), event as KeyboardEvent];
    // Test tools choose options and move sliders by script, so untrusted `input` events count too.
    if (event.type === "input") onInput(path);
    else if (event.isTrusted && event.type === "click") note("click", path);
    // Enter on a button, or in a form that has one, also fires a click, which is noted above.
    else if (event.isTrusted && (key === "Escape" || (key === "Enter" && takesPress(path[0]))))
      note("press", key === "Enter" ? path : [], key);
  }
  const takesPress = (target: unknown): boolean =>
    findControls().controls.some(({ verb, element }) => verb === "press" && element === target);

  for (const type of ["click", "input", "keydown"])
    addEventListener(type, (event) => withBuiltIns(() => onEvent(event)), { capture: true });
  return actions;
}
