import { excerpt } from "../values/excerpt";
import { usableElements } from "./rendered-tree";

const CONTROLS = 'button, a[href], [role="button"], [onclick], input:is([type="button"], [type="submit"])';

/** By description, since a View that redraws replaces its elements. */
const seen = new Set<string>();
let picked: Element | undefined;

export function nextControl(): string | undefined {
  picked = usableElements(CONTROLS).find((candidate) => !seen.has(describe(candidate)));
  if (!picked) return undefined;
  seen.add(describe(picked));
  return describe(picked);
}

export function click(): void {
  picked?.dispatchEvent(new MouseEvent("click", { bubbles: true, cancelable: true, composed: true }));
}

function describe(control: Element): string {
  const label =
    control.getAttribute("aria-label") || control.textContent.trim() || control.getAttribute("title");
  return `<${control.localName}> "${excerpt(label || control.id, 60)}"`;
}
