import fc from "fast-check";
import { expect, test } from "vitest";
import { COLOR_NAMES } from "./colors";
import { descriptions, sample, SAMPLE_NAMES } from "./description.fixture";
import { ICON_NAMES } from "./icons";
import { SUB_LAYER_TYPES } from "./sub-layers";
import { validate } from "./validate";

function errorsAfter(change) {
  const ir = sample("minimal");
  change(ir, ir.core.subLayers[0]);
  return validate(ir).errors;
}

test("accepts the samples, and descriptions of every shape", () => {
  for (const name of SAMPLE_NAMES) expect(validate(sample(name))).toMatchObject({ valid: true });
  fc.assert(
    fc.property(descriptions, (ir) => validate(ir).valid),
    { seed: 1, numRuns: 30 },
  );
});

test.each([
  ["core.subLayers[0].type", "sub-layers", SUB_LAYER_TYPES, (layer) => (layer.type = "backend")],
  ["core.subLayers[0].type", "sub-layers", SUB_LAYER_TYPES, (layer) => delete layer.type],
  ["core.subLayers[0].color", "colors", COLOR_NAMES, (layer) => (layer.color = "#f00")],
  [
    "core.subLayers[0].components[0].icon",
    "icons",
    ICON_NAMES,
    (layer) => (layer.components[0].icon = "constructor"),
  ],
])("a wrong %s names the registry %s and its values", (path, registry, allowed, change) => {
  expect(errorsAfter((_ir, layer) => change(layer))).toEqual([
    { path, allowed, message: expect.stringContaining(`get_registry with name "${registry}"`) },
  ]);
});

test.each([
  ["title", "missing", (ir) => delete ir.title],
  ["title", "blank", (ir) => (ir.title = " ")],
  ["title", "500", (ir) => (ir.title = "x".repeat(501))],
  ["notes", 'array, not "one"', (ir) => (ir.notes = "one")],
  ["core.subLayers", ">=1", (ir) => (ir.core.subLayers = [])],
  ["inbound.actors[0].note", "no note 2", (ir) => (ir.inbound.actors[0].note = 2)],
  [
    "(root)",
    "limit of 1000 components",
    (ir, layer) =>
      (ir.core.subLayers = Array(10).fill({ ...layer, components: Array(100).fill({ name: "a" }) })),
  ],
  ["(root)", "limit of 200000", (ir) => (ir.notes = Array(101).fill("x".repeat(2000)))],
])("reports %s: %s", (path, words, change) => {
  expect(errorsAfter(change)).toMatchObject([{ path, message: expect.stringContaining(words) }]);
});

test("an unknown field is answered with the known ones", () => {
  expect(errorsAfter((ir) => (ir.inbound.actors[0].x = 10))).toEqual([
    {
      path: "inbound.actors[0].x",
      message: "Unknown field.",
      allowed: expect.arrayContaining(["name", "protocol"]),
    },
  ]);
});

test("reports twenty errors, and counts the rest", () => {
  const ir = { ...sample("minimal"), notes: Array(50).fill(0) };
  expect(validate(ir)).toMatchObject({ errors: { length: 20 }, omitted: 30 });
});

test("any value in place of a part is judged, never thrown on", () => {
  const fields = fc.constantFrom("title", "inbound", "core", "external", "legend");
  const judged = (field, value) =>
    (validate({ ...sample("minimal"), [field]: value }).errors ?? []).every(({ path }) =>
      path.startsWith(field),
    );
  fc.assert(fc.property(fields, fc.jsonValue(), judged), { seed: 1 });
  expect(validate(JSON.parse(`${"[".repeat(50_000)}${"]".repeat(50_000)}`)).valid).toBe(false);
});
