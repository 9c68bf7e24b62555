// All proxies of a page share one process of the browser's. These are the frames in it that hold no View.
import { atMost } from "../delay";
import { freshOrigin } from "./origins";
import { ProxyFrame, type ProxyOptions } from "./proxy-frame";

const LOAD_MS = 2000;

const hidden = new Map<string, ProxyFrame>();
let replacing: Promise<void> | undefined;

/** A proxy under this policy, which lives as long as the process does. */
export function hiddenProxy(options: ProxyOptions): ProxyFrame {
  const key = `${!options.origin} ${options.policy}`;
  const proxy = hidden.get(key) ?? new ProxyFrame(options);
  if (!proxy.element.isConnected) document.body.append(Object.assign(proxy.element, { hidden: true }));
  hidden.set(key, proxy);
  return proxy;
}

/** Spares each mount the start of a process. */
export function keepProcessAlive(): ProxyFrame {
  return hiddenProxy({ policy: "default-src 'none'", origin: freshOrigin() });
}

/** The browser ends a stuck process once no frame lives in it, and reuses one that it has not ended yet. */
export function replaceProcess(): void {
  async function replace(): Promise<void> {
    do {
      for (const proxy of hidden.values()) proxy.remove();
      hidden.clear();
    } while (!(await atMost(LOAD_MS, keepProcessAlive().ready)));
  }
  replacing ??= replace().finally(() => (replacing = undefined));
}

/** Present while no proxy can be loaded. */
export function processReplaced(): Promise<void> | undefined {
  return replacing;
}
