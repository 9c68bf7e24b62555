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

/** Visits each character outside strings, in text that may be cut off, with the number of containers then open. */
export function walkStructure(
  json: string,
  visit: (character: string, depth: number, index: number) => void,
): void {
  let depth = 0;
  let inString = false;
  for (let index = 0; index < json.length; index++) {
    const character = json.charAt(index);
    if (character === "\\") index++;
    else if (character === '"') inString = !inString;
    else if (!inString) {
      if (character === "{" || character === "[") depth++;
      else if (character === "}" || character === "]") depth--;
      visit(character, depth, index);
    }
  }
}

/** A value short enough for a message. Long ones lose their middle, since a partial's news is at its end. */
export function excerpt(value: unknown, maxLength = 120): string {
  const text = typeof value === "string" ? value : (JSON.stringify(value) ?? "nothing");
  if (text.length <= maxLength) return text;
  return `${text.slice(0, maxLength / 2)}…${text.slice(-maxLength / 2)}`;
}

export function messageOf(error: unknown): string {
  return stringAt(error, "message") ?? String(error);
}
