export interface Change {
  /** Such as `items[2].name`. */
  path: string;
  /** `grew` means that text was appended to a string, and `value` is then only the new text. */
  kind: "added" | "grew" | "changed" | "removed";
  value?: unknown;
}

export function changesBetween(before: unknown, after: unknown, path = ""): Change[] {
  if (before === after) return [];
  if (before === undefined) return [{ path, kind: "added", value: after }];
  if (after === undefined) return [{ path, kind: "removed" }];
  if (typeof before === "string" && typeof after === "string" && after.startsWith(before))
    return [{ path, kind: "grew", value: after.slice(before.length) }];
  if (!isContainer(before) || !isContainer(after) || Array.isArray(before) !== Array.isArray(after))
    return [{ path, kind: "changed", value: after }];

  const [earlier, later] = [new Map(Object.entries(before)), new Map(Object.entries(after))];
  return [...new Set([...earlier.keys(), ...later.keys()])].flatMap((key) => {
    const inner = Array.isArray(after) ? `${path}[${key}]` : path ? `${path}.${key}` : key;
    return changesBetween(earlier.get(key), later.get(key), inner);
  });
}

function isContainer(value: unknown): value is object {
  return typeof value === "object" && value !== null;
}
