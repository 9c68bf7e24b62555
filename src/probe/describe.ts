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
  // This one is no Error, and as JSON it is empty. A worker does not have the class.
  const isOfPosition = globalThis.GeolocationPositionError && value instanceof GeolocationPositionError;
  return isOfPosition ? `GeolocationPositionError: ${value.message}` : undefined;
}

const OWN_ORIGIN = globalThis.origin?.startsWith("http") ? globalThis.origin : undefined;

/** Each mount has an origin of its own, which must not make two of them differ. */
export function withoutOwnOrigin(text: string): string {
  return OWN_ORIGIN ? text.replaceAll(OWN_ORIGIN, "") : text;
}
