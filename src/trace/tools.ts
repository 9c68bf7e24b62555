import type { Tool } from "@modelcontextprotocol/client";
import { dig } from "../recording/json";

export function isReadOnly(tool: Tool | undefined): boolean {
  return tool?.annotations?.readOnlyHint === true;
}

export function isVisibleTo(role: "model" | "app", tool: Tool): boolean {
  const visibility = dig(tool._meta, "ui", "visibility");
  return !Array.isArray(visibility) || visibility.includes(role);
}
