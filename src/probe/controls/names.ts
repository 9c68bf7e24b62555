// Names a control as a user would, and finds a control by such a name.
import { SELECTOR_PREFIX, type Action } from "../../trace/action";
import { allRoots } from "../rendered-tree";

const MAX_NAME_LENGTH = 60;
export const FIELDS = "input, textarea, select";

export function nameOf(element: Element): string {
  const isField = element.matches(FIELDS) || (element as HTMLElement).isContentEditable;
  const candidates = [
    () => element.getAttribute("aria-label"),
    () => element.ariaLabelledByElements?.map(({ textContent }) => textContent).join(" "),
    () => labelOf(element),
    () => !isField && ((element as HTMLElement).innerText ?? element.textContent),
    () =>
      element.matches('[type="button"], [type="submit"], [type="reset"]') && element.getAttribute("value"),
    ...["placeholder", "title", "alt", "name"].map((name) => () => element.getAttribute(name)),
    () => element.querySelector("[alt]")?.getAttribute("alt"),
    () => (element.getRootNode() as ShadowRoot).host?.textContent,
  ];
  for (const candidate of candidates) {
    const name = normalizeName(candidate() || "");
    if (name) return name;
  }
  return SELECTOR_PREFIX + selectorOf(element);
}

/** The text of a field's label, without that of the field itself, such as the options of a select. */
function labelOf(element: Element): string | undefined {
  const label = (element as HTMLInputElement).labels?.[0];
  return (
    label && [...label.childNodes].map((node) => (node.contains(element) ? "" : node.textContent)).join("")
  );
}

export function normalizeName(text: string): string {
  return text.replace(/\s+/g, " ").trim().slice(0, MAX_NAME_LENGTH).trim();
}

function selectorOf(element: Element): string {
  const { id, localName, parentElement } = element;
  // An id with digits in it may have been generated.
  if (/^[a-z][a-z_-]*$/i.test(id)) return `#${id}`;
  if (!parentElement || element === document.body) return localName;
  const twins = [...parentElement.children].filter((sibling) => sibling.localName === localName);
  const position = twins.length > 1 ? `:nth-of-type(${twins.indexOf(element) + 1})` : "";
  return `${selectorOf(parentElement)} > ${localName}${position}`;
}

/** Among these controls, the one that an action names. A whole name is preferred to a part of one. */
export function findNamed(
  { on = "", nth = 1 }: Pick<Action, "on" | "nth">,
  controls: Element[],
): Element | undefined {
  if (on.startsWith(SELECTOR_PREFIX)) {
    const selector = on.slice(SELECTOR_PREFIX.length);
    const matches = CSS.supports(`selector(:is(${selector}))`)
      ? allRoots().flatMap((root) => [...root.querySelectorAll(selector)])
      : [];
    return matches.filter((element) => element.checkVisibility())[nth - 1];
  }
  const wanted = normalizeName(on);
  const named = controls.map((element) => ({ element, name: nameOf(element) }));
  const whole = named.filter(({ name }) => name === wanted);
  const partly = (): typeof named =>
    named.filter(({ name }) => name.toLowerCase().includes(wanted.toLowerCase()));
  return (whole.length > 0 ? whole : partly())[nth - 1]?.element;
}
