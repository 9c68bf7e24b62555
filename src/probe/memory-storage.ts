/** Items are own properties and methods are inherited, so `storage.name = …` and `Object.keys` work too. */
export function memoryStorage(initial = {}): Storage {
  const items: Record<string, string> = Object.assign(Object.create(null), initial);
  const methods = {
    getItem: (key: string) => items[key] ?? null,
    setItem: (key: string, value: unknown) => void (items[key] = String(value)),
    removeItem: (key: string) => void Reflect.deleteProperty(items, key),
    clear: () => Object.keys(items).forEach((key) => Reflect.deleteProperty(items, key)),
    key: (index: number) => Object.keys(items)[index] ?? null,
  };
  Object.defineProperty(methods, "length", { get: () => Object.keys(items).length });
  return new Proxy(items as Storage, {
    // As in browsers, an item with a name such as "key" does not hide the method.
    get: (_items, key: string) => (key in methods ? methods[key as keyof typeof methods] : items[key]),
    set: (_items, key: string, value) => (methods.setItem(key, value), true),
    has: (_items, key) => key in methods || key in items,
    getPrototypeOf: () => methods,
  });
}

/** Copies the items. A spread would return the method for an item with a name such as "key". */
export function itemsOf(storage: Storage): Record<string, string> {
  return Object.fromEntries(Object.keys(storage).map((key) => [key, storage.getItem(key) ?? ""]));
}
