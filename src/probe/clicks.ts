import { excerpt } from "../recording/json";
import { renderedChildren } from "./picture";

const CONTROLS = 'button, a[href], [role="button"], [onclick], input:is([type="button"], [type="submit"])';

/** By description, since a View that redraws replaces its elements. */
const seen = new Set<string>();
let picked: Element | undefined;

export function nextControl(): string | undefined {
  picked = controlsIn(document.documentElement).find((candidate) => !seen.has(describe(candidate)));
  if (!picked) return undefined;
  seen.add(describe(picked));
  return describe(picked);
}

export function click(): void {
  const control = picked;
  if (!control) return;
  // Added last, so the View's own handlers run first. Following a link would end the run.
  const stay = (event: Event): void => {
    if (event.type === "submit" || control.closest("a[href]")) event.preventDefault();
  };
  const done = new AbortController();
  control.addEventListener("click", (event) => event.cancelBubble && stay(event), { signal: done.signal });
  for (const type of ["click", "submit"]) addEventListener(type, stay, { signal: done.signal });
  control.dispatchEvent(new MouseEvent("click", { bubbles: true, cancelable: true, composed: true }));
  done.abort();
}

function controlsIn(element: Element): Element[] {
  const usable = element.matches(CONTROLS) && !element.matches(":disabled") && element.checkVisibility();
  const inner = renderedChildren(element).flatMap((child) =>
    child instanceof Element ? controlsIn(child) : [],
  );
  return usable ? [element, ...inner] : inner;
}

function describe(control: Element): string {
  const label =
    control.getAttribute("aria-label") || control.textContent.trim() || control.getAttribute("title");
  return `<${control.localName}> "${excerpt(label || control.id, 60)}"`;
}
