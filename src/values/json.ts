// Reads JSON that nobody has validated.
export type JsonObject = Record<string, unknown>;

export function isObject(value: unknown): value is JsonObject {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/** Reads a path out of data that nobody has validated. */
export function dig(value: unknown, ...path: PropertyKey[]): unknown {
  return path.reduce<unknown>((parent, key) => (parent as Record<PropertyKey, unknown> | null)?.[key], value);
}

export function stringAt(value: unknown, ...path: PropertyKey[]): string | undefined {
  const found = dig(value, ...path);
  return typeof found === "string" ? found : undefined;
}

export function numberAt(value: unknown, ...path: PropertyKey[]): number | undefined {
  const found = dig(value, ...path);
  return Number.isFinite(found) ? (found as number) : undefined;
}

export function listAt(value: unknown, ...path: PropertyKey[]): unknown[] {
  const found = dig(value, ...path);
  return Array.isArray(found) ? found : [];
}

/** `undefined` when the text is not JSON. */
export function tryParse(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}
