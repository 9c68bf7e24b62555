import { excerpt } from "../values/excerpt";
import { dig, stringAt, tryParse } from "../values/json";
import type { Secrets } from "../values/secrets";

/** The error in an event or a response's body, in the shapes that providers share. */
export function errorIn(event: unknown): string | undefined {
  const error = dig(event, "type") === "error" ? (dig(event, "error") ?? event) : dig(event, "error");
  if (typeof error === "string") return error || undefined;
  return ["message", "errorText", "code", "type"].map((key) => stringAt(error, key)).find(Boolean);
}

/** An HTTP error with the provider's own words. A body that is not JSON is a gateway's page, and is left out. */
export function describeRefusal(status: number, body: string): string {
  const parsed = tryParse(body);
  const answer: unknown = Array.isArray(parsed) ? parsed[0] : parsed;
  const said = errorIn(answer) ?? stringAt(answer, "message") ?? stringAt(answer, "detail");
  return said ? `HTTP ${status}: ${said}` : `HTTP ${status}`;
}

/**
 * Masks secrets, since providers quote a key that they reject. Shortening first could leave half a key
 * unmasked.
 */
export function shareableError(message: string, secrets: Secrets): string {
  return excerpt(secrets.hide(message), 1000);
}
