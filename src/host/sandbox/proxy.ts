// The outer of the two frames around a View. It holds the policy, which the View inherits and cannot remove.
import probeScript from "../../probe/probe.ts?guest";
import { PROXY_READY, SANDBOX_FLAGS, type Private, type Setup } from "./messages";

const RESERVED_METHOD = /^ui\/notifications\/sandbox-/;

// With a real origin, this page would run anybody's HTML with the playground's storage.
if (origin !== "null") throw new Error("The Viewlab sandbox runs only in a sandboxed frame.");

let view = document.createElement("iframe");
let setup: Setup | undefined;
/** A port joins the two processes directly, where a window's messages go by way of the browser's own. */
let host: MessagePort | undefined;
/** A frame remembers where the pointer was, and would put the next View under it. */
let pointedAt = false;

function load(html: string, { policy, allow, probe }: Setup): void {
  const meta = Object.assign(document.createElement("meta"), {
    httpEquiv: "Content-Security-Policy",
    content: policy,
  });
  // A second copy would report each violation twice.
  if (![...document.head.children].some((child) => child.isEqualNode(meta))) document.head.append(meta);

  const script = Object.assign(document.createElement("script"), { text: probeScript });
  script.dataset.config = JSON.stringify(probe);
  // A srcdoc document is never in quirks mode, so a script may come before its doctype.
  Object.assign(view, { title: "View", sandbox: SANDBOX_FLAGS, allow, srcdoc: script.outerHTML + html });

  view.addEventListener("load", () => view.addEventListener("load", navigated), { once: true });
  document.body.append(view);
}

function navigated(): void {
  if (setup) host?.postMessage({ secret: setup.probe.secret, navigated: true } satisfies Private);
}

function awaitView(): void {
  view.remove();
  view = document.createElement("iframe");
  setup = undefined;
  const { port1, port2 } = new MessageChannel();
  const ready = { jsonrpc: "2.0", method: PROXY_READY, params: {} };
  (host ?? parent).postMessage(ready, { targetOrigin: "*", transfer: [port2] } as WindowPostMessageOptions);
  host?.close();
  host = Object.assign(port1, { onmessage: ({ data }: MessageEvent) => fromHost(data) });
}

function restyle(style: Partial<CSSStyleDeclaration>): void {
  Object.assign(view.style, style);
  // Firefox passes a change on to the frame only with this page's next layout.
  view.getBoundingClientRect();
}

function fromHost(data: Private & { method?: string; params?: { html: string } }): void {
  if (data.setup) setup ??= data.setup;
  else if (data.removeView && pointedAt) location.reload();
  else if (data.removeView) awaitView();
  else if (data.colorScheme) restyle({ colorScheme: data.colorScheme });
  else if (data.width) restyle({ width: `${data.width}px` });
  else if (data.height !== undefined)
    restyle({ height: data.height === null ? "100vh" : `${data.height}px` });
  else if (!RESERVED_METHOD.test(data.method ?? "")) view.contentWindow?.postMessage(data, "*");
  else if (setup && data.params && !view.isConnected) load(data.params.html, setup);
}

addEventListener("message", ({ source, data }) => {
  if (source === view.contentWindow && !RESERVED_METHOD.test(data?.method)) host?.postMessage(data);
});
addEventListener("pointerover", () => (pointedAt = true));
addEventListener("securitypolicyviolation", navigated);
awaitView();
