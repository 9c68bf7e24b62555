import { excerpt } from "../values/excerpt";

export const MAX_TEXT_LENGTH = 500;

/** What was thrown or logged, as text. */
export function describe(value: unknown, maxLength = MAX_TEXT_LENGTH): string {
  try {
    const text = excerpt(value instanceof Error ? `${value.name}: ${value.message}` : value, maxLength);
    return withoutOwnOrigin(text);
  } catch {
    return Object.prototype.toString.call(value);
  }
}

const OWN_ORIGIN = globalThis.origin?.startsWith("http") ? globalThis.origin : undefined;

/** Each mount has an origin of its own, which must not make two of them differ. */
export function withoutOwnOrigin(text: string): string {
  return OWN_ORIGIN ? text.replaceAll(OWN_ORIGIN, "") : text;
}
