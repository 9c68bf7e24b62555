// The proxy is the outer of the two frames around a View. It holds the policy, which the View inherits and
// cannot remove. A View with an origin can reach this window, so nothing here may be secret from the View.
import { getterOf } from "../../probe/built-ins";
import innerProbeCode from "../../probe/inner-probe.ts?guest";
import type { ProbeStart } from "../../probe/link";
import { serveConnections } from "../../probe/network/connection";
import networkLibraries from "../../probe/network/libraries.ts?guest";
import { withNamedScripts, type LineCounting } from "../../probe/script-names";
import { stringAt } from "../../values/json";
import { Line } from "../../values/line";
import { randomId } from "../../values/random";
import {
  ORIGIN_FLAGS,
  PROXY_READY,
  SANDBOX_FLAGS,
  type ProxyApi,
  type ProxyHost,
  type Setup,
} from "./proxy-api";
import { connectForReal } from "./real-network";

const RESERVED_METHOD = /^ui\/notifications\/sandbox-/;
const hasOrigin = origin !== "null";
// The engines differ in what they call an error's line.
const [isFirefox, isWebKit] = ["lineNumber" in new Error(), "line" in new Error()];

// Only a View's origin serves this page at its root. On the site's own origin, this page would run anybody's
// HTML with access to the playground's storage.
if (hasOrigin && (location.pathname !== "/" || parent === window))
  throw new Error("The Viewlab sandbox runs only in a sandboxed frame.");

/** Marks the probe's messages, which share a channel with the View's so that their order is kept. */
const secret = randomId();
const view = document.createElement("iframe");
const dataOf = getterOf(MessageEvent.prototype, "data");
let setup: Setup | undefined;

function lineCountingAfter(prefix: string): LineCounting {
  // In Firefox a written document starts at line 2.
  if (isFirefox) return { from: "page", prefix: hasOrigin ? `\n${prefix}` : prefix };
  return { from: isWebKit && hasOrigin ? "unnamed-script" : "script" };
}

function load(html: string, { allow, probe, probeSource }: Setup): void {
  const withLibraries = (code: string): string => `{const networkLibraries=${networkLibraries};${code}}`;
  const script = Object.assign(document.createElement("script"), { text: withLibraries(probeSource) });
  const innerProbeSource = `(function innerProbe()${withLibraries(innerProbeCode)})();`;
  script.dataset.start = JSON.stringify({ ...probe, secret, innerProbeSource } satisfies ProbeStart);
  const prefix = `<!doctype html>${script.outerHTML}`;
  const page = prefix + withNamedScripts(html, lineCountingAfter(prefix));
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
    } else if (event.source === view.contentWindow && !RESERVED_METHOD.test(data?.method))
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
