// The proxy is the outer of the two frames around a View. It holds the policy, which the View inherits and
// cannot remove. A View with an origin can reach this window, so nothing here may be secret from the View.
import { getterOf } from "../../probe/built-ins";
import { serveConnections } from "../../probe/network/connection";
import { stringAt } from "../../values/json";
import { Line } from "../../values/line";
import { randomId } from "../../values/random";
import { delay } from "../delay";
import {
  ORIGIN_FLAGS,
  PROXY_READY,
  SANDBOX_FLAGS,
  type ProxyApi,
  type ProxyHost,
  type Setup,
} from "./proxy-api";
import { connectForReal } from "./real-network";
import { watchForTampering } from "./tampering";
import { hasOrigin, isFirefox, viewPage } from "./view-page";

/** A page that is not being rendered never learns of a new size, so the wait for one is limited. */
const SIZE = { pollMs: 2, polls: 500 };
const RESERVED_METHOD = /^ui\/notifications\/sandbox-/;

// Only a View's origin serves this page at its root. On the site's own origin, this page would run anybody's
// HTML with access to the playground's storage.
if (hasOrigin && (location.pathname !== "/" || parent === window))
  throw new Error("The Viewlab sandbox runs only in a sandboxed frame.");

const ownPostMessage = postMessage;
const dataOf = getterOf(MessageEvent.prototype, "data");
let view = document.createElement("iframe");
/** Marks the probe's messages, which share a channel with the View's so that their order is kept. */
let secret = randomId();
let setup: Setup | undefined;
/** Checks that no View has left anything in this window. It is set before the first View loads. */
let isUntouched: (() => boolean) | undefined;

function load(html: string, { allow, probe, probeSource }: Setup): void {
  isUntouched ??= watchForTampering();
  const page = viewPage(html, probeSource, { ...probe, secret });
  Object.assign(view, { title: "View", sandbox: hasOrigin ? ORIGIN_FLAGS : SANDBOX_FLAGS, allow });
  if (!hasOrigin) view.srcdoc = page;
  document.body.append(view);
  view.addEventListener("load", () => view.addEventListener("load", () => host.navigated()), { once: true });
  if (!hasOrigin) return;
  // A written document takes this window's address. One from `srcdoc` has no address that a router could use.
  history.replaceState(null, "", "/");
  const inner = view.contentDocument as Document;
  inner.write(page);
  inner.close();
}

const api: ProxyApi = {
  ...serveConnections(connectForReal),
  confine(content) {
    const httpEquiv = "Content-Security-Policy";
    document.head.append(Object.assign(document.createElement("meta"), { httpEquiv, content }));
  },
  async clearStorage() {
    if (!hasOrigin) return;
    localStorage.clear();
    sessionStorage.clear();
    for (const { name = "" } of await indexedDB.databases()) indexedDB.deleteDatabase(name);
    for (const name of await caches.keys()) await caches.delete(name);
  },
  prepare: (given) => (setup ??= given),
  removeView() {
    view.remove();
    // With a new secret, messages that the old probe has already posted are dropped.
    [view, secret, setup] = [document.createElement("iframe"), randomId(), undefined];
    // The probe has wrapped `postMessage`.
    Object.assign(window, { postMessage: ownPostMessage });
    scrollTo(0, 0);
    // A View may store something as it is removed, too late for its probe to say so.
    return localStorage.length + sessionStorage.length === 0 && (isUntouched?.() ?? true);
  },
  async awaitSize(width, height) {
    const isOff = (): boolean => Math.abs(innerWidth - width) > 1 || Math.abs(innerHeight - height) > 1;
    for (let polls = 0; isOff() && polls < SIZE.polls; polls++) await delay(SIZE.pollMs);
  },
  restyle(style) {
    Object.assign(view.style, style);
    // Firefox passes a change on to the frame only with this page's next layout.
    view.getBoundingClientRect();
  },
  toView(message) {
    const html = stringAt(message, "params", "html");
    if (!RESERVED_METHOD.test(stringAt(message, "method") ?? ""))
      view.contentWindow?.postMessage(message, "*");
    else if (setup && html !== undefined && !view.isConnected) load(html, setup);
  },
  toProbe: (packet) => view.contentWindow?.postMessage({ packet }, "*"),
};

// A port connects the two processes directly, while a window's messages pass through the browser's main
// process.
const { port1, port2 } = new MessageChannel();
const line = new Line<ProxyHost>(api, port1.postMessage.bind(port1));
const host = line.tell;
port1.onmessage = (event) => line.receive(dataOf(event));

addEventListener(
  "message",
  (event) => {
    const data = dataOf(event);
    if (data?.secret === secret) {
      event.stopImmediatePropagation();
      host.fromProbe(data.packet);
    } else if (view.isConnected && event.source === view.contentWindow && !RESERVED_METHOD.test(data?.method))
      host.fromView(data);
  },
  { capture: true },
);
// A blocked frame is normally the View's own, which has tried to navigate. Firefox also reports here the frames that
// a written View embeds.
addEventListener("securitypolicyviolation", ({ effectiveDirective, blockedURI }) =>
  effectiveDirective === "frame-src" && !(isFirefox && hasOrigin)
    ? host.navigated()
    : host.blocked(effectiveDirective, blockedURI),
);
parent.postMessage({ jsonrpc: "2.0", method: PROXY_READY, params: {} }, "*", [port2]);
