import { excerpt } from "../values/excerpt";

export const MAX_TEXT_LENGTH = 500;

/** What was thrown or logged, as text. */
export function describe(value: unknown, maxLength = MAX_TEXT_LENGTH): string {
  try {
    const text = excerpt(errorText(value) ?? value, maxLength);
    return withoutOwnOrigin(text);
  } catch {
    return Object.prototype.toString.call(value);
  }
}

function errorText(value: unknown): string | undefined {
  if (value instanceof Error) return `${value.name}: ${value.message}`;
  // A GeolocationPositionError is not an Error, and its JSON is empty. Workers lack the class.
  const isOfPosition = globalThis.GeolocationPositionError && value instanceof GeolocationPositionError;
  return isOfPosition ? `GeolocationPositionError: ${value.message}` : undefined;
}

const OWN_ORIGIN = globalThis.origin?.startsWith("http") ? globalThis.origin : undefined;

/** Removes the View's origin from a text. Mounts have different origins, and must still compare equal. */
export function withoutOwnOrigin(text: string): string {
  return OWN_ORIGIN ? text.replaceAll(OWN_ORIGIN, "") : text;
}
