export type Some<Item> = [Item, ...Item[]];

/** The first item for each key. */
export function distinct<Item>(items: Item[], keyOf: (item: Item) => string): Item[] {
  const seen = new Set<string>();
  return items.filter((item) => !seen.has(keyOf(item)) && seen.add(keyOf(item)));
}

/** Groups items by key. `Map.groupBy` is not available in Node 20. */
export function groupBy<Item>(items: Item[], keyOf: (item: Item) => string): Some<Item>[] {
  const groups = new Map<string, Some<Item>>();
  for (const item of items) {
    if (!groups.get(keyOf(item))?.push(item)) groups.set(keyOf(item), [item]);
  }
  return [...groups.values()];
}

/** The multiset difference: each of `others` cancels the first remaining item with the same key. */
export function surplus<Item>(items: Item[], others: Item[], keyOf: (item: Item) => string): Item[] {
  const unmatched = new Map<string, number>();
  for (const key of others.map(keyOf)) unmatched.set(key, (unmatched.get(key) ?? 0) + 1);
  return items.filter((item) => {
    const left = unmatched.get(keyOf(item)) ?? 0;
    unmatched.set(keyOf(item), left - 1);
    return left <= 0;
  });
}

export function firstRepeated(texts: string[]): string | undefined {
  return texts.find((text, index) => texts.indexOf(text) !== index);
}
