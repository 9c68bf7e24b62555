// What differs between a frame with an origin, as real hosts give it, and the opaque one of a static site.
import { standIn } from "../trace/departure";
import { dig } from "../values/json";
import { getterOf } from "./built-ins";
import { cookieJar } from "./cookie-jar";
import { intercept, onConstruct } from "./intercept";
import type { Observe, Stored } from "./link";
import { itemsOf, memoryStorage } from "./memory-storage";

const { apply } = Reflect;

export const IS_OPAQUE = origin === "null";
export const OPAQUE_ADVICE =
  "A static site cannot give a View an origin, as real hosts do. Use viewlab open or viewlab check, which can.";

/** Supplies in memory what it can of an origin's storage, and reports the use of the rest. */
export function standInForOrigin(observe: Observe, stored?: Stored): () => Stored {
  const localStorage = memoryStorage(stored?.localStorage);
  Object.defineProperty(window, "localStorage", { value: localStorage, configurable: true });
  Object.defineProperty(window, "sessionStorage", { value: memoryStorage(), configurable: true });
  const cookies = new Map(stored?.cookies);
  Object.defineProperty(document, "cookie", cookieJar(cookies));

  const unsupported = (feature: string): void =>
    observe(standIn("code", `The View uses ${feature}, which needs an origin. ${OPAQUE_ADVICE}`));
  intercept(IDBFactory.prototype, "open", (callOriginal) => {
    unsupported("IndexedDB");
    return callOriginal();
  });
  onConstruct("Worker", (_worker, [, options]) => {
    if (dig(options, "type") === "module") unsupported("a module worker");
  });
  return () => ({ localStorage: itemsOf(localStorage), cookies: [...cookies] });
}

/** Strips `Domain` from cookies. All Views' origins share a domain, so such a cookie would reach them all. */
export function keepCookiesToOrigin(): void {
  const { get, set } = Object.getOwnPropertyDescriptor(Document.prototype, "cookie") as PropertyDescriptor;
  Object.defineProperty(Document.prototype, "cookie", {
    get,
    set(this: Document, cookie: unknown) {
      set?.call(this, String(cookie).replace(/;\s*domain\s*=[^;]*/gi, ""));
    },
  });
}

/** Calls `onPost` just before the View posts a message to its host. */
export function watchPosts(onPost: () => void): void {
  const real = window.parent;
  const { postMessage: original } = real;
  // Not with `bind`: WebKit would take the parent, whose function that is, for the sender of the message.
  const post = (...args: unknown[]): void => void apply(original, real, args);
  const postMessage = (data: unknown, target: string, transfer?: Transferable[]): void => {
    onPost();
    if (transfer) post(data, target, transfer);
    else post(data, target);
  };
  if (IS_OPAQUE) standInForParent(real, postMessage);
  else Object.assign(real, { postMessage });
}

/**
 * Replaces `window.parent` with a stand-in whose unknown properties are undefined. Across origins, reading
 * one on the real parent throws, and Vue reads such a property of every object that it is given.
 */
function standInForParent(real: Window, postMessage: unknown): void {
  const parentStandIn: object = new Proxy(
    { [Symbol.toStringTag]: "Window", postMessage },
    {
      get(own, key) {
        if (key in own) return own[key as keyof typeof own];
        const value: unknown = key in window ? real[key as keyof Window] : undefined;
        return value === real ? parentStandIn : value;
      },
    },
  );
  Object.assign(window, { parent: parentStandIn });
  const sourceOf = getterOf(MessageEvent.prototype, "source");
  Object.defineProperty(MessageEvent.prototype, "source", {
    get(this: MessageEvent) {
      const source = sourceOf(this);
      return source === real ? parentStandIn : source;
    },
  });
}
