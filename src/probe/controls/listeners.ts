// Which events the View listens for, and where.
import { isProbeAtWork } from "../built-ins";
import { intercept } from "../intercept";

/** An element that listens for more event types than this is a framework's root, and not a control. */
const DELEGATING_ROOT_TYPES = 25;
/** The names under which React, Solid and Svelte keep a delegated handler on its element. */
const HANDLER_NAME = /^(?:on|\$\$|__)?([a-z]+?)(?:capture)?$/i;

const added = new WeakMap<object, Set<string>>();

export function watchListeners(): void {
  intercept(EventTarget.prototype, "addEventListener", (callOriginal, [type], self) => {
    const target = (self ?? window) as object;
    if (!isProbeAtWork()) added.set(target, (added.get(target) ?? new Set<string>()).add(String(type)));
    return callOriginal();
  });
}

export function listensFor(target: EventTarget, types: string[]): boolean {
  const own = added.get(target);
  if (own && own.size > DELEGATING_ROOT_TYPES) return false;
  const delegated = delegatedTypes(target);
  return types.some((type) => own?.has(type) || Reflect.get(target, `on${type}`) || delegated.includes(type));
}

function delegatedTypes(target: EventTarget): string[] {
  if (!(target instanceof Element)) return [];
  const holders = Reflect.ownKeys(target).flatMap((key) => {
    const holdsHandlers = /^__reactProps|^Symbol\(events\)$/.test(String(key));
    return holdsHandlers
      ? Object.entries(Reflect.get(target, key) ?? {})
      : [[String(key), Reflect.get(target, key)]];
  });
  return holders.flatMap(([name, handler]) =>
    typeof handler === "function" || Array.isArray(handler)
      ? (HANDLER_NAME.exec(name)?.[1]?.toLowerCase() ?? [])
      : [],
  );
}
