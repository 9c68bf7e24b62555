import { stringAt } from "./json";

/** The text of anything that was thrown. */
export function messageOf(error: unknown): string {
  return stringAt(error, "message") ?? String(error);
}
