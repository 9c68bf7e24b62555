import { TYPED_MARKER } from "../scenarios/scenario";
import type { Observe } from "./link";
import { usableElements } from "./rendered-tree";

/** Fields whose text is the user's work. A search box holds none. */
export const EDITABLE =
  ':is(textarea, input:is([type="text"], :not([type]))):read-write:not([role$="box"]:not([role="textbox"])), [contenteditable]:read-write';

/** Like a user who is still typing: the field gets no `change` and no `blur`. */
export function type(): void {
  for (const field of usableElements(EDITABLE)) {
    const data = ` ${TYPED_MARKER}`;
    // The prototype's setter, since React watches the element's own.
    if (field.matches("input, textarea"))
      Reflect.set(Object.getPrototypeOf(field), "value", (field as HTMLInputElement).value + data, field);
    else (field.lastElementChild ?? field).append(data);
    field.dispatchEvent(
      new InputEvent("input", { bubbles: true, composed: true, inputType: "insertText", data }),
    );
    field.dispatchEvent(new KeyboardEvent("keyup", { bubbles: true, composed: true }));
  }
}

/** Reports the typed marker on its way out by a route that the host cannot see. */
export function watchForMarker(observe: Observe, via: string, data: unknown): void {
  const text = data instanceof FormData ? [...data.values()].join() : String(data);
  if (text.includes(TYPED_MARKER)) observe({ kind: "marker", via });
}
