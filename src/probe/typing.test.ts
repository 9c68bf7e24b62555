import { expect, test, vi } from "vitest";
import { TYPED_MARKER } from "../scenarios/scenario";
import { watchForMarker } from "./typing";

function formOf(...values) {
  const form = new FormData();
  for (const value of values) form.append("field", value);
  return form;
}

test.each([
  ["JSON", JSON.stringify({ note: `Milk ${TYPED_MARKER}` }), true],
  ["a query", new URLSearchParams({ note: `Milk ${TYPED_MARKER}` }), true],
  ["a later field of a form", formOf(new Blob(["a file"]), TYPED_MARKER), true],
  ["other text", "Milk", false],
  ["a form with half of it in each field", formOf(TYPED_MARKER.slice(0, 4), TYPED_MARKER.slice(4)), false],
  ["no body", undefined, false],
])("looks for the marker in %s", (_name, data, found) => {
  const observe = vi.fn();
  watchForMarker(observe, "POST", data);
  expect(observe.mock.calls).toEqual(found ? [[{ kind: "marker", via: "POST" }]] : []);
});
