import { atMost } from "../delay";
import { freshOrigin } from "./origins";
import { ProxyFrame, type ProxyOptions } from "./proxy-frame";

const LOAD_MS = 2000;

const processes = new WeakMap<Document, SandboxProcess>();

export function processOf(page: Document): SandboxProcess {
  const process = processes.get(page) ?? new SandboxProcess(page);
  processes.set(page, process);
  return process;
}

/** All proxies of a page share one process of the browser's. This keeps the frames in it that hold no View. */
export class SandboxProcess {
  /** Present while the process is being replaced, during which no proxy can be loaded. */
  replacing?: Promise<void>;
  readonly #page: Document;
  readonly #hidden = new Map<string, ProxyFrame>();

  constructor(page: Document) {
    this.#page = page;
  }

  /** A proxy under this policy, which lives as long as the process does. */
  hiddenProxy(options: ProxyOptions): ProxyFrame {
    const key = `${!options.origin} ${options.policy}`;
    const proxy = this.#hidden.get(key) ?? new ProxyFrame(this.#page, options);
    if (!proxy.element.isConnected) this.#page.body.append(Object.assign(proxy.element, { hidden: true }));
    this.#hidden.set(key, proxy);
    return proxy;
  }

  /** Spares each mount the start of a process. */
  keepAlive(): ProxyFrame {
    return this.hiddenProxy({ policy: "default-src 'none'", origin: freshOrigin(this.#page) });
  }

  /** The browser ends a stuck process once no frame lives in it, and reuses one that it has not ended yet. */
  replace(): void {
    this.replacing ??= this.#emptyUntilResponsive().finally(() => (this.replacing = undefined));
  }

  async #emptyUntilResponsive(): Promise<void> {
    do {
      for (const proxy of this.#hidden.values()) proxy.remove();
      this.#hidden.clear();
    } while (!(await atMost(LOAD_MS, this.keepAlive().ready)));
  }
}
