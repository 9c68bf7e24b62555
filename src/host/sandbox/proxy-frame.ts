import { Line, type Packet } from "../../values/line";
import { atMost } from "../delay";
import { giveUpOrigins, proxyAddress } from "./origins";
import { ORIGIN_FLAGS, PROXY_READY, SANDBOX_FLAGS, type ProxyApi, type ProxyHost } from "./proxy-api";

/**
 * A proxy sends its first message before its frame's `load` event. If none has come this long after that
 * event, the frame is showing the browser's error page.
 */
const GREETING_MS = 2000;

/** A proxy that takes longer than this to remove its View is not worth keeping. */
const VACATE_MS = 1000;
const IGNORING: ProxyHost = { fromView() {}, fromProbe() {}, navigated() {}, blocked() {} };

export interface ProxyOptions {
  policy: string;
  /** The frame's `allow` attribute. */
  allow?: string;
  /** Absent for an opaque frame. */
  origin?: string;
}

/** A proxy's frame, and the line to it. It loads once it is in the document, and calls to it wait until then. */
export class ProxyFrame {
  readonly element: HTMLIFrameElement;
  readonly line: Line<ProxyApi>;
  /** Resolves with the proxy's first message. */
  readonly ready: Promise<unknown>;
  /** The handlers for the proxy's calls. The code that uses the proxy replaces them with its own. */
  readonly host: ProxyHost = { ...IGNORING };
  readonly #removed = new AbortController();
  readonly #unsent: Packet[] = [];
  #port?: MessagePort;

  constructor(
    page: Document,
    public options: ProxyOptions,
  ) {
    this.element = page.createElement("iframe");
    // A credentialless frame's storage ends with this page, so it does not pile up in the user's browser.
    const attributes = { referrerPolicy: "no-referrer", allow: options.allow ?? "", credentialless: true };
    Object.assign(this.element, attributes);
    this.#load();
    this.line = new Line(this.host, (packet) =>
      this.#port ? this.#port.postMessage(packet) : this.#unsent.push(packet),
    );
    this.line.tell.confine(options.policy);
    this.ready = this.#greeting();
    this.element.addEventListener("load", () => this.#port ?? this.#fallBackSoon(), { once: true });
  }

  /** Whether this proxy is in the container, and just like one that is made with these options. */
  fits(container: HTMLElement, { policy, allow, origin }: ProxyOptions): boolean {
    const own = this.options;
    const isAlike = own.policy === policy && own.allow === allow && own.origin === origin;
    return isAlike && this.element.isConnected && this.element.parentElement === container;
  }

  /** Resolves once the proxy is in the container, and its window has the size of its element. */
  async placeIn(container: HTMLElement): Promise<void> {
    const { element } = this;
    if (!element.isConnected) container.append(element);
    else await this.line.remote.awaitSize(element.clientWidth, element.clientHeight);
  }

  /**
   * Removes the View, and resolves with whether the proxy is fit to hold another. If it is not, it is removed too. Of
   * what the View has sent, nothing more is passed on.
   */
  async vacate(): Promise<boolean> {
    Object.assign(this.host, IGNORING);
    const isAsNew = await atMost(VACATE_MS, this.line.remote.removeView()).catch(() => false);
    if (!isAsNew) this.remove();
    return !!isAsNew;
  }

  remove(): void {
    this.#removed.abort();
    this.element.remove();
    this.#port?.close();
    this.line.close("The sandbox has been removed.");
  }

  #load(): void {
    const { origin, policy } = this.options;
    const sandbox = origin ? ORIGIN_FLAGS : SANDBOX_FLAGS;
    Object.assign(this.element, { sandbox, src: proxyAddress(origin, policy) });
  }

  #fallBackSoon(): void {
    setTimeout(() => {
      if (this.#port || !this.options.origin || this.#removed.signal.aborted) return;
      giveUpOrigins();
      this.options = { ...this.options, origin: undefined };
      this.#load();
    }, GREETING_MS);
  }

  #greeting(): Promise<unknown> {
    return new Promise((resolve) => {
      const hear = ({ source, data, ports: [port] }: MessageEvent): void => {
        if (!port || !source || source !== this.element.contentWindow || data?.method !== PROXY_READY) return;
        // A second greeting means that the View has made its proxy load again.
        if (this.#port) return this.host.navigated();
        // A port creates its messages in the window that owns it, and `instanceof` fails on objects from
        // another window. So the port is transferred to this window.
        const greeting = structuredClone({ data, port }, { transfer: [port] });
        this.#port = greeting.port;
        this.#port.onmessage = (event) => this.line.receive(event.data);
        for (const packet of this.#unsent.splice(0)) this.#port.postMessage(packet);
        resolve(greeting.data);
      };
      this.element.ownerDocument.defaultView?.addEventListener("message", hear, {
        signal: this.#removed.signal,
      });
    });
  }
}
