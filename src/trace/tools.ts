import type { CallToolResult, Tool } from "@modelcontextprotocol/client";
import { dig } from "../values/json";

export function isReadOnly(tool: Tool | undefined): boolean {
  return tool?.annotations?.readOnlyHint === true;
}

export function isVisibleTo(role: "model" | "app", tool: Tool): boolean {
  const visibility = dig(tool._meta, "ui", "visibility");
  return !Array.isArray(visibility) || visibility.includes(role);
}

/** An HTTP method that by convention changes nothing. */
export function isSafeMethod(method: string): boolean {
  return ["GET", "HEAD", "OPTIONS"].includes(method);
}

/** A `_meta` key that marks a result as empty data standing in for a real one. */
export const PLACEHOLDER_KEY = "viewlab/placeholder";

export function isPlaceholder(result: CallToolResult | undefined): boolean {
  return result?._meta?.[PLACEHOLDER_KEY] !== undefined;
}
