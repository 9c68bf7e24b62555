import type { CallToolResult } from "@modelcontextprotocol/client";
import { sample } from "openapi-sampler";
import { isObject, listAt, type JsonObject } from "../values/json";
import { describedValue } from "./described-values";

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
  const required = listAt(inputSchema, "required");
  const properties = Object.entries(isObject(inputSchema.properties) ? inputSchema.properties : {}).filter(
    ([name, property]) => required.includes(name) || suggestionsOf(property).length > 0,
  );
  const toolArguments = sampled({ ...inputSchema, properties: Object.fromEntries(properties) }, (node) => {
    for (const text of stringsIn(suggestionsOf(node))) suggested.add(text);
    return undefined;
  });
  return { arguments: toolArguments, madeUp: stringsIn(toolArguments).some((text) => !suggested.has(text)) };
}

/** A success that fits a tool's output schema, with every property filled in. */
export function sampleResult(outputSchema: JsonObject): CallToolResult {
  const structuredContent = sampled(outputSchema, (node, name) => {
    const isFree = ["format", "pattern", "minLength", "maxLength"].every((limit) => !(limit in node));
    return node.type === "string" && isFree ? `Sample ${name}` : undefined;
  });
  return { content: [{ type: "text", text: JSON.stringify(structuredContent) }], structuredContent };
}

/** Samples a schema. `fallback` is called for each subschema, and its value is used if that suggests none. */
function sampled(given: JsonObject, fallback: (node: JsonObject, name: string) => unknown): JsonObject {
  // The schema's `properties` objects. Their keys are names and not keywords, even `example` or `default`.
  const propertyMaps = new Set<unknown>();
  function visit(this: unknown, key: string, node: unknown): unknown {
    const isKeyword = !propertyMaps.has(this);
    if (key === "properties" && isKeyword) propertyMaps.add(node);
    if (!isObject(node) || propertyMaps.has(node)) return node;
    const otherwise = fallback(node, isKeyword ? "text" : key);
    // The sampler would take an enum's first value over its default.
    if ("default" in node && "enum" in node) return { examples: [node.default], ...node };
    const value = suggestionsOf(node).length === 0 ? (describedValue(node) ?? otherwise) : undefined;
    return value === undefined ? node : { ...node, examples: [value] };
  }
  const schema: JsonObject = JSON.parse(JSON.stringify(given, visit));
  const value = sample(schema as Parameters<typeof sample>[0], { quiet: true, enablePatterns: true }, schema);
  return isObject(value) ? value : {};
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
