import { sample } from "openapi-sampler";
import { isObject, listAt, type JsonObject } from "../values/json";

interface Sample {
  arguments: JsonObject;
  /** Whether it holds text that the schema does not suggest, which the tool may well reject. */
  madeUp: boolean;
}

/**
 * Arguments that fit a tool's input schema. An optional property is filled in only if the schema suggests a
 * value for it: the tool runs well without it, and might not with one that we made up.
 */
export function sampleArguments(inputSchema: JsonObject): Sample {
  const suggested = new Set<unknown>();
  // Their keys are the tool's own names, so one called `example` or `default` suggests nothing.
  const propertyMaps = new Set<unknown>();
  function visit(this: unknown, key: string, node: unknown): unknown {
    if (key === "properties" && !propertyMaps.has(this)) {
      propertyMaps.add(node);
      return node;
    }
    for (const text of stringsIn(suggestionsOf(node))) suggested.add(text);
    // The sampler would take an enum's first value over its default.
    return isObject(node) && "default" in node && "enum" in node
      ? { examples: [node.default], ...node }
      : node;
  }
  const schema: JsonObject = JSON.parse(JSON.stringify(inputSchema, visit));
  const required = listAt(schema, "required");
  const properties = Object.entries(isObject(schema.properties) ? schema.properties : {}).filter(
    ([name, property]) => required.includes(name) || suggestionsOf(property).length > 0,
  );
  const trimmed = { ...schema, properties: Object.fromEntries(properties) };
  const sampled = sample(trimmed as Parameters<typeof sample>[0], { quiet: true }, schema);
  const toolArguments = isObject(sampled) ? sampled : {};
  return { arguments: toolArguments, madeUp: stringsIn(toolArguments).some((text) => !suggested.has(text)) };
}

function suggestionsOf(schema: unknown): unknown[] {
  if (!isObject(schema)) return [];
  const all = [
    schema.default,
    schema.const,
    schema.example,
    ...listAt(schema, "examples"),
    ...listAt(schema, "enum"),
  ];
  return all.filter((value) => value !== undefined);
}

function stringsIn(value: unknown): string[] {
  if (typeof value === "string") return [value];
  return typeof value === "object" && value !== null ? Object.values(value).flatMap(stringsIn) : [];
}
