import { isObject, type JsonObject } from "../values/json";

/** Items of one array are alike, so the first two and the last stand for all. */
const LEADING_ITEMS = 2;
const LINES_CUT = 4;

/** Builds one prefix on demand, since most are never played. */
type Prefix = () => unknown;

/**
 * The kinds of partial that a stream of these arguments can heal to, in stream order: each container
 * empty and after each member, each string empty, begun and halved, each number short of its last digits.
 */
export function partialShapes(toolArguments: JsonObject, limit: number): JsonObject[] {
  return evenly(prefixes(toolArguments), limit).map((build) => build() as JsonObject);
}

/** The same arguments as written by a model that prefers the opposite order of keys. */
export function reverseKeys<Value>(value: Value): Value {
  if (Array.isArray(value)) return value.map(reverseKeys) as Value;
  if (!isObject(value)) return value;
  const entries = Object.entries(value).map(([key, child]) => [key, reverseKeys(child)]);
  return Object.fromEntries(entries.reverse()) as Value;
}

/** A new list of at most `limit` items, spread from the first to the last. */
export function evenly<Item>(items: Item[], limit: number): Item[] {
  if (items.length <= limit) return [...items];
  const step = (items.length - 1) / Math.max(limit - 1, 1);
  return Array.from({ length: limit }, (_, index) => items[Math.round(index * step)] as Item);
}

/** Ends with the whole value. */
function prefixes(value: unknown): Prefix[] {
  if (Array.isArray(value)) return [() => [], ...itemPrefixes(value)];
  if (isObject(value)) return [() => ({}), ...memberPrefixes(value)];
  const shorter =
    typeof value === "string" ? cutString(value) : typeof value === "number" ? cutNumber(value) : [];
  return [...new Set([...shorter, value])].map((prefix) => () => prefix);
}

function itemPrefixes(items: unknown[]): Prefix[] {
  const seen = new Set<string>();
  return items.flatMap((item, index) => {
    const kind = isObject(item) ? Object.keys(item).join() : typeof item;
    const alike = seen.has(kind) && index >= LEADING_ITEMS && index < items.length - 1;
    seen.add(kind);
    return alike ? [] : prefixes(item).map((build) => () => [...items.slice(0, index), build()]);
  });
}

function memberPrefixes(object: JsonObject): Prefix[] {
  const members = Object.entries(object);
  return members.flatMap(([key, child], index) =>
    prefixes(child).map((build) => () => Object.fromEntries([...members.slice(0, index), [key, build()]])),
  );
}

function cutString(text: string): string[] {
  const insideSurrogatePair = text.search(/[\ud800-\udbff]/) + 1;
  // Source code is often valid at the end of a line and broken just before or after.
  const lineEnds = evenly([...text.matchAll(/\n/g)], LINES_CUT).flatMap(({ index }) => [
    index - 2,
    index + 1,
  ]);
  const cuts = [0, 1, Math.floor(text.length / 2), insideSurrogatePair, ...lineEnds, text.length - 1];
  return cuts
    .filter((cut) => cut >= 0)
    .sort((a, b) => a - b)
    .map((cut) => text.slice(0, cut));
}

/** Our healer holds a number back until it ends, but hosts built on the AI SDK send `1` on the way to `12`. */
function cutNumber(number: number): number[] {
  return [Number(/-?\d/.exec(String(number))?.[0]) || 0];
}
