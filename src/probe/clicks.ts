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

/** In the words by which a user would find it. */
function describe(control: Element): string {
  const label = [
    control.getAttribute("aria-label"),
    control.textContent,
    ...["title", "value"].map((name) => control.getAttribute(name)),
    control.querySelector("[alt]")?.getAttribute("alt"),
    control.id,
  ].find((text) => text?.trim());
  return `<${control.localName}> ${label ? quoted(label) : `without a label, beside ${quoted(textAround(control))}`}`;
}

function textAround({ parentElement }: Element): string {
  return parentElement ? parentElement.innerText?.trim() || textAround(parentElement) : "";
}

function quoted(text: string): string {
  return `"${excerpt(text.replace(/\s+/g, " ").trim(), 60)}"`;
}
