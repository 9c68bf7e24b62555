import { standIn } from "../trace/departure";
import { dig } from "../values/json";
import { getterOf } from "./built-ins";
import { cookieJar } from "./cookie-jar";
import { intercept, onConstruct } from "./intercept";
import type { Observe, Stored } from "./link";
import { itemsOf, memoryStorage } from "./memory-storage";
import { watchForMarker } from "./typing";

/** Real hosts give a View an origin and with it storage. Our frame has none, so it gets some in memory. */
export function supplyStorage(observe: Observe, stored?: Stored): () => Stored {
  const localStorage = memoryStorage(stored?.localStorage, (value) =>
    watchForMarker(observe, "localStorage", value),
  );
  Object.defineProperty(window, "localStorage", { value: localStorage, configurable: true });
  Object.defineProperty(window, "sessionStorage", { value: memoryStorage(), configurable: true });

  const cookies = new Map(stored?.cookies);
  Object.defineProperty(document, "cookie", cookieJar(cookies));
  return () => ({
    localStorage: itemsOf(localStorage),
    cookies: [...cookies],
  });
}

/** Reports the use of what the sandbox cannot supply. */
export function watchUnsupported(observe: Observe): void {
  const unsupported = (feature: string): void =>
    observe(
      standIn(
        "code",
        `The View uses ${feature}, which Viewlab's sandbox lacks. Try it in a real host, or give the View a way to do without.`,
      ),
    );
  intercept(IDBFactory.prototype, "open", (callOriginal) => {
    unsupported("IndexedDB");
    return callOriginal();
  });
  // No policy governs where it connects to.
  for (const name of ["RTCPeerConnection", "webkitRTCPeerConnection"]) {
    Reflect.set(window, name, function () {
      unsupported("WebRTC");
      throw new DOMException("Viewlab's sandbox has no WebRTC.", "NotAllowedError");
    });
  }
  onConstruct("Worker", (_worker, [, options]) => {
    if (dig(options, "type") === "module") unsupported("a module worker");
  });
}

/**
 * In a real host the View and its parent share an origin. Here any unknown property of the parent would throw, and
 * Vue reads one of every object that it is given, so the parent gets a stand-in that has none.
 */
export function softenParent(onPost: () => void): void {
  const real = window.parent;
  const post = real.postMessage.bind(real);
  const postMessage = (data: unknown, target: string, transfer?: Transferable[]): void => {
    onPost();
    if (transfer) post(data, target, transfer);
    else post(data, target);
  };
  const softParent: object = new Proxy(
    { [Symbol.toStringTag]: "Window", postMessage },
    {
      get(own, key) {
        if (key in own) return own[key as keyof typeof own];
        const value: unknown = key in window ? real[key as keyof Window] : undefined;
        return value === real ? softParent : value;
      },
    },
  );
  Object.assign(window, { parent: softParent });
  const sourceOf = getterOf(MessageEvent.prototype, "source");
  Object.defineProperty(MessageEvent.prototype, "source", {
    get(this: MessageEvent) {
      const source = sourceOf(this);
      return source === real ? softParent : source;
    },
  });
}
