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

/**
 * All proxies of a page share one browser process. This class manages the hidden ones, which never hold a View.
 */
export class SandboxProcess {
  /** Present while the process is being replaced, during which no proxy can be loaded. */
  replacing?: Promise<void>;
  readonly #page: Document;
  readonly #hidden = new Map<string, ProxyFrame>();

  constructor(page: Document) {
    this.#page = page;
  }

  /** Returns a hidden proxy with this policy. The proxy lives as long as the process does. */
  hiddenProxy(options: ProxyOptions): ProxyFrame {
    const key = `${!options.origin} ${options.policy}`;
    const proxy = this.#hidden.get(key) ?? new ProxyFrame(this.#page, options);
    if (!proxy.element.isConnected) this.#page.body.append(Object.assign(proxy.element, { hidden: true }));
    this.#hidden.set(key, proxy);
    return proxy;
  }

  /** Keeps one frame in the process, so that each mount need not wait for a new process to start. */
  keepAlive(): ProxyFrame {
    return this.hiddenProxy({ policy: "default-src 'none'", origin: freshOrigin(this.#page) });
  }

  /**
   * Replaces a stuck process. The browser ends a process once it has no frames, but reuses it for new frames
   * until then, so this retries until a new frame responds.
   */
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
