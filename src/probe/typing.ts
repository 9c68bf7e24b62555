import { TYPED_MARKER } from "../scenarios/scenario";
import { withBuiltIns } from "./built-ins";
import { writeValue } from "./controls/act";
import { describe } from "./describe";
import { intercept } from "./intercept";
import type { Observe } from "./link";
import { itemsOf } from "./memory-storage";
import { usableElements } from "./rendered-tree";

/** Fields whose text is the user's work. A search box holds none. */
export const EDITABLE =
  ':is(textarea, input:is([type="text"], :not([type]))):read-write:not([role$="box"]:not([role="textbox"])), [contenteditable]:read-write';

let hasTyped = false;

/**
 * Appends the marker to each editable field, as a user who is still typing: no `change` or `blur` is fired.
 */
export function type(): void {
  hasTyped = true;
  for (const field of usableElements(EDITABLE)) {
    const text = (field as HTMLInputElement).value ?? (field.lastElementChild ?? field).textContent;
    writeValue(field, `${text} ${TYPED_MARKER}`);
    field.dispatchEvent(new KeyboardEvent("keyup", { bubbles: true, composed: true }));
  }
}

/**
 * Reports if the typed marker is in data that leaves the View by a route other than a message to the host.
 */
export function watchForMarker(observe: Observe, via: string, data: unknown): void {
  const text = data instanceof FormData ? [...data.values()].join() : String(data);
  if (text.includes(TYPED_MARKER)) observe({ kind: "marker", via });
}

/**
 * Reports when the marker is written to IndexedDB. Returns a function that searches `localStorage` for it.
 */
export function watchStorage(observe: Observe): () => void {
  for (const name of ["put", "add"] as const) {
    intercept(IDBObjectStore.prototype, name, (callOriginal, [value]) => {
      if (hasTyped) watchForMarker(observe, "IndexedDB", describe(value, Infinity));
      return callOriginal();
    });
  }
  let found = false;
  // An assignment such as `localStorage.draft = text` calls no method to intercept, so search the content.
  return () => {
    if (!hasTyped || found) return;
    found = withBuiltIns(() => JSON.stringify(itemsOf(localStorage)).includes(TYPED_MARKER));
    if (found) observe({ kind: "marker", via: "localStorage" });
  };
}
