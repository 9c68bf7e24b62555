// What the explorer is told of a screen.
import { evenly } from "../../scenarios/shapes";
import type { Action } from "../../trace/action";
import { hash } from "../../values/hash";
import { groupBy } from "../../values/lists";
import type { AvailableAction, Survey } from "../link";
import { valueFor } from "./field-values";
import { BUTTONS, findControls, isCovered, KEYS, type Control, type PageContents } from "./find";
import { listensFor } from "./listeners";
import { nameOf, normalizeName } from "./names";

/**
 * How many to try of the controls that share a place. Buttons get a high limit, since each does something
 * different, while rows differ only in their data.
 */
const SAMPLES = { buttons: 60, sameName: 3, rows: 6, options: 8 };
/** In a group no larger than this, such as tabs, it matters which button is the active one. */
const MAX_NAMED_FEATURES = 12;
const STATES = [
  "open",
  "role",
  "aria-selected",
  "aria-expanded",
  "aria-pressed",
  "aria-invalid",
  "data-state",
];
const POPUPS = 'dialog[open], [role="dialog"], [role="alertdialog"], [role="menu"], [role="listbox"]';

type Named = Control & { name: string; nth?: number; position: number };

export function survey(): Survey {
  const { controls, shown } = findControls();
  const named = withNames(controls);
  const sampled = new Set(groupBy(named, ({ verb, place }) => verb + place).flatMap(sample));
  const modal = shown.findLast(({ element }) => element.matches("dialog:modal"))?.element;
  const usable = named.filter((control) => sampled.has(control) && !isCovered(control.element, modal));
  const offers = new Map(usable.map((control) => [control, offersOf(control)]));
  for (const [control, fields] of fieldsByButton(usable))
    for (const offer of offers.get(control) ?? [])
      offer.fields = fields.flatMap((field) => offers.get(field)?.at(-1)?.key ?? []);

  return {
    offers: [...offers.values()].flat(),
    alike: named.length - sampled.size,
    features: featuresOf(shown, named),
    content: keyFrom(
      shown.map(({ element }) => (element.firstElementChild ? "" : element.textContent)).join(),
    ),
    takesEscape:
      [window, document, document.body].some((target) => target && listensFor(target, KEYS)) ||
      shown.some(({ element }) => element.matches(POPUPS)),
  };
}

function withNames(controls: Control[]): Named[] {
  const counts = new Map<string, number>();
  const count = (key: string): number => counts.set(key, (counts.get(key) ?? 0) + 1).get(key) as number;
  return controls.map((control) => {
    const name = nameOf(control.element);
    const nth = count(`${control.verb} ${name}`);
    return {
      ...control,
      name,
      nth: nth > 1 ? nth : undefined,
      position: count(control.verb + control.place + withoutNumbers(name)),
    };
  });
}

function sample(group: Named[]): Named[] {
  const distinct = groupBy(group, ({ name }) => name).flatMap((twins) => evenly(twins, SAMPLES.sameName));
  const [{ element, verb }] = group as [Named];
  const areRows = verb === "hover" || (verb === "click" && !element.matches(BUTTONS));
  if (!areRows) return evenly(distinct, SAMPLES.buttons);
  // A row that is built unlike the others, as when its data lacks a field, is the likeliest to go wrong.
  const kinds = groupBy(distinct, (row) =>
    [...row.element.querySelectorAll("*")]
      .map(({ localName, textContent }) => localName + !textContent)
      .join(),
  );
  return [
    ...new Set([...evenly(kinds, SAMPLES.rows).map(([first]) => first), ...evenly(distinct, SAMPLES.rows)]),
  ];
}

function offersOf({ element, verb, place, name, nth, position }: Named): AvailableAction[] {
  const current = (element as HTMLInputElement).value;
  const offer = (value?: string, undoes?: string, variant = value): AvailableAction => {
    const action: Action = { do: verb, on: name, ...(nth && { nth }) };
    // A counter in a label does not make it another control.
    const key = keyFrom([verb, place, withoutNumbers(name), position, variant].join());
    const undo = undoes === undefined ? undefined : { ...action, value: undoes };
    return { key, action: value === undefined ? action : { ...action, value }, undo };
  };
  if (verb === "press") return [offer("Enter")];
  if (verb === "slide") {
    const { min, max } = element as HTMLInputElement;
    return (element.matches("input") ? [min || "0", max || "100"] : ["min", "max"]).map((end) =>
      offer(end, current),
    );
  }
  if (verb === "fill") {
    const value = valueFor(element as HTMLElement);
    return value === undefined ? [] : [{ ...offer(value, current ?? "", ""), types: value !== current }];
  }
  if (verb !== "choose") return [offer()];
  const { options, selectedOptions } = element as HTMLSelectElement;
  const labels = evenly(
    [...options].filter(({ disabled }) => !disabled),
    SAMPLES.options,
  ).map(({ label }) => normalizeName(label));
  const chosen = normalizeName(selectedOptions[0]?.label ?? "");
  // The current option is offered last, which restores the select. In a form, an empty or placeholder option
  // is not restored.
  const isPrompt = !selectedOptions[0]?.value;
  const rest = labels.filter((label) => label !== chosen);
  return (isPrompt && (element as HTMLSelectElement).form ? rest : [...rest, chosen]).map((label) =>
    offer(label, chosen),
  );
}

/**
 * Maps each button to the fields that it submits: those of its form or, without a form, those that come after
 * the previous button.
 */
function fieldsByButton(controls: Named[]): Map<Named, Named[]> {
  const isField = ({ verb, element }: Named): boolean =>
    ["fill", "choose", "slide"].includes(verb) || element.matches('[type="checkbox"], [type="radio"]');
  const formOf = ({ element }: Named): Element | null => element.closest("form");
  const byButton = new Map<Named, Named[]>();
  let loose: Named[] = [];
  for (const control of controls) {
    const form = formOf(control);
    if (isField(control)) loose.push(control);
    else if (control.verb === "press")
      byButton.set(
        control,
        loose.filter(({ element }) => element === control.element),
      );
    else if (control.verb === "click" && control.element.matches(BUTTONS)) {
      byButton.set(
        control,
        form ? controls.filter((other) => isField(other) && formOf(other) === form) : loose,
      );
      loose = [];
    }
  }
  return byButton;
}

/**
 * The structural features of a screen. They ignore text and numbers, so that fifty similar rows, or a
 * counter, make one screen.
 */
function featuresOf(shown: PageContents["shown"], controls: Named[]): string[] {
  const buttons = groupBy(
    controls.filter(({ element }) => element.matches(BUTTONS)),
    ({ place }) => place,
  );
  const names = new Map(
    buttons
      .filter(({ length }) => length <= MAX_NAMED_FEATURES)
      .flat()
      .map(({ element, name }) => [element, name]),
  );
  const features = shown.map(({ element, place }) => {
    const marks = ["id", "class", ...STATES].map((name) => element.getAttribute(name));
    const name = element.closest("tr, li") && !element.matches('[role="tab"]') ? "" : names.get(element);
    return withoutNumbers([place, ...marks, name, !element.firstChild].join());
  });
  return [...new Set(features)].map(keyFrom);
}

function withoutNumbers(text: string): string {
  return text.replace(/\d+/g, "0");
}

/** Keys start with a letter, since an object would reorder keys that look like integers. */
function keyFrom(text: string): string {
  return `k${hash(text).toString(36)}`;
}
