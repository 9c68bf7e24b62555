// A browser compiles a script once for each origin. So a check and the fixture keep one origin for as long as no
// mount has had the chance to leave anything on it.
import { getterOf } from "./built-ins";
import { GREETING } from "./inner-contexts";
import { onConstruct } from "./intercept";

/** Calls `onUse` once, when the View reaches for storage, or makes a worker or frame that could. */
export function watchOriginUse(onUse: () => void): void {
  let isUsed = false;
  function use(): void {
    if (!isUsed) onUse();
    isUsed = true;
  }
  const storageGetters: [object, ...string[]][] = [
    [window, "localStorage", "sessionStorage", "indexedDB", "caches", "cookieStore"],
    [Navigator.prototype, "storage", "storageBuckets", "locks"],
    [Document.prototype, "cookie"],
  ];
  const { apply } = Reflect;
  for (const [owner, ...names] of storageGetters) {
    for (const name of names) {
      const { get, set } = Object.getOwnPropertyDescriptor(owner, name) ?? {};
      if (!get) continue;
      Object.defineProperty(owner, name, {
        get() {
          use();
          return apply(get, this, []);
        },
        ...(set && {
          set(value: unknown) {
            use();
            apply(set, this, [value]);
          },
        }),
      });
    }
  }
  onConstruct("Worker", use);
  if (globalThis.SharedWorker) onConstruct("SharedWorker", use);
  const dataOf = getterOf(MessageEvent.prototype, "data");
  addEventListener("message", (event) => dataOf(event) === GREETING && use(), { capture: true });
}
