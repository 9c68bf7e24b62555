import { dig, isObject, listAt, type JsonObject } from "../../values/json";

/** Pydantic, and Zod with `coerce`, take these texts for the types that their schemas name. */
const AS_TEXT = new Map([
  ["number", "^-?[\\d.]+$"],
  ["integer", "^-?\\d+$"],
  ["boolean", "^(true|false)$"],
]);

/**
 * The part of a schema that every server enforces: types, choices and required fields. Servers differ on the rest.
 * Zod drops a key that its schema forbids, and fills in a required field that has a default.
 */
export function shapeOf(schema: unknown): JsonObject {
  if (!isObject(schema)) return {};
  const shape: JsonObject = {};
  for (const key of ["$ref", "type", "enum", "const"]) if (key in schema) shape[key] = schema[key];
  for (const key of ["properties", "$defs", "definitions"]) {
    const children = schema[key];
    if (isObject(children))
      shape[key] = Object.fromEntries(
        Object.entries(children).map(([name, child]) => [name, shapeOf(child)]),
      );
  }
  // Next to `prefixItems`, `items` describes only the rest of the list, so it is left out.
  if (isObject(schema.items) && !schema.prefixItems) shape.items = shapeOf(schema.items);
  if (Array.isArray(schema.allOf)) shape.allOf = schema.allOf.map(shapeOf);
  // `oneOf` becomes `anyOf`, since several alternatives may fit once their finer constraints are dropped.
  const alternatives = schema.anyOf ?? schema.oneOf;
  if (Array.isArray(alternatives)) shape.anyOf = alternatives.map(shapeOf);
  shape.required = listAt(schema, "required").filter(
    (name) => dig(schema, "properties", String(name), "default") === undefined,
  );

  const types = [schema.type ?? []].flat();
  const pattern = types.map((type) => AS_TEXT.get(String(type))).find(Boolean);
  if (schema.nullable === true && types.length > 0) shape.type = [...types, "null"];
  if (!pattern || types.includes("string")) return shape;
  return { ...shape, type: [shape.type, "string"].flat(), pattern };
}
