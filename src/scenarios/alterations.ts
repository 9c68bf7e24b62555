// Data that a check gives a View in place of the real thing.
import type { CallToolResult } from "@modelcontextprotocol/client";
import { isObject, tryParse, type JsonObject } from "../values/json";

export const ERROR_RESULT: CallToolResult = {
  isError: true,
  content: [{ type: "text", text: "The tool could not do its work." }],
};

interface Degraded {
  name: string;
  description: string;
  result: CallToolResult;
}

/** What is left of a result after ChatGPT has reloaded a chat. */
export function emptied({ content }: CallToolResult): CallToolResult {
  return { content, structuredContent: {} };
}

/** Matches the name of a field that holds the length of a sibling list, or its total without paging. */
const COUNT = /^(count|total)|(Count|Total|_count|_total)$/;

function emptiedIn(value: unknown): unknown {
  if (Array.isArray(value)) return [];
  if (!isObject(value)) return value;
  const hasItems = Object.values(value).some((inner) => Array.isArray(inner) && inner.length > 0);
  const isCount = (key: string): boolean => hasItems && COUNT.test(key) && typeof value[key] === "number";
  return Object.fromEntries(
    Object.entries(value).map(([key, inner]) => [key, isCount(key) ? 0 : emptiedIn(inner)]),
  );
}

/** A success with nothing in it: each list is emptied, and its count is 0. Absent if it has no list to empty. */
export function withEmptyLists(result: CallToolResult): CallToolResult | undefined {
  const content = result.content.map((block) => {
    const data = block.type === "text" && tryParse(block.text);
    const changes = data && JSON.stringify(emptiedIn(data)) !== JSON.stringify(data);
    return changes ? { ...block, text: JSON.stringify(emptiedIn(data)) } : block;
  });
  const empty = { ...(emptiedIn(result) as CallToolResult), content };
  return JSON.stringify(empty) === JSON.stringify(result) ? undefined : empty;
}

/** The ways in which hosts have been seen to lose part of this result. */
export function degradedResults(result: CallToolResult): Degraded[] {
  const { structuredContent, _meta, content } = result;
  const without = (key: string): CallToolResult =>
    Object.fromEntries(Object.entries(result).filter(([name]) => name !== key)) as CallToolResult;
  const textless = content.filter(({ type }) => type !== "text");
  const all = [
    structuredContent !== undefined && {
      name: "no-structured-content",
      description: "without structuredContent",
      result: without("structuredContent"),
    },
    structuredContent !== undefined && {
      name: "emptied-result",
      description: "whose structuredContent is {}",
      result: emptied(result),
    },
    _meta !== undefined && { name: "no-meta", description: "without _meta", result: without("_meta") },
    textless.length < content.length && {
      name: "no-text",
      description: "without a text block",
      result: { ...result, content: textless },
    },
  ];
  return all.filter((degraded) => degraded !== false);
}

/** A copy with each string passed through `change`, also inside strings that hold JSON. */
export function mapStrings<Value>(
  value: Value,
  change: (text: string, path: string) => string,
  path: string,
): Value {
  if (Array.isArray(value))
    return value.map((item, index) => mapStrings(item, change, `${path}[${index}]`)) as Value;
  if (isObject(value)) {
    return Object.fromEntries(
      Object.entries(value).map(([key, child]) => [key, mapStrings(child, change, `${path}.${key}`)]),
    ) as Value;
  }
  if (typeof value !== "string") return value;
  const nested = /^\s*[[{]/.test(value) ? tryParse(value) : undefined;
  return (
    nested === undefined ? change(value, path) : JSON.stringify(mapStrings(nested, change, path))
  ) as Value;
}

/** The arguments with their outermost lists and their texts of several lines made longer. */
export function lengthened(toolArguments: JsonObject): JsonObject {
  const longer = (value: unknown): unknown => {
    if (Array.isArray(value)) return [...value, ...value, ...value];
    if (isObject(value)) return lengthened(value);
    return typeof value === "string" && value.includes("\n") ? [value, value].join("\n") : value;
  };
  return Object.fromEntries(Object.entries(toolArguments).map(([key, value]) => [key, longer(value)]));
}
