// The outer of the two frames around a View. It holds the policy, which the View inherits and cannot remove.
import probeScript from "../../probe/probe.ts?script";
import { SANDBOX_FLAGS, type Private, type Setup } from "./messages";

const RESERVED_METHOD = /^ui\/notifications\/sandbox-/;

// With a real origin, this page would run anybody's HTML with the playground's storage.
if (origin !== "null") throw new Error("The Viewlab sandbox runs only in a sandboxed frame.");

const view = document.createElement("iframe");
let setup: Setup | undefined;

function load(html: string, { policy, allow, probe }: Setup): void {
  const meta = Object.assign(document.createElement("meta"), {
    httpEquiv: "Content-Security-Policy",
    content: policy,
  });
  document.head.append(meta);

  const script = Object.assign(document.createElement("script"), { text: probeScript });
  script.dataset.config = JSON.stringify(probe);
  // A srcdoc document is never in quirks mode, so a script may come before its doctype.
  Object.assign(view, { title: "View", sandbox: SANDBOX_FLAGS, allow, srcdoc: script.outerHTML + html });

  const navigated = (): void =>
    parent.postMessage({ secret: probe.secret, navigated: true } satisfies Private, "*");
  view.addEventListener("load", () => view.addEventListener("load", navigated), { once: true });
  addEventListener("securitypolicyviolation", navigated);
  document.body.append(view);
}

function fromHost(data: Partial<Private> & { method?: string; params?: { html: string } }): void {
  if (data.setup) setup ??= data.setup;
  else if (data.colorScheme) view.style.colorScheme = data.colorScheme;
  else if (data.width) view.style.width = `${data.width}px`;
  else if (data.height !== undefined) view.style.height = data.height === null ? "100vh" : `${data.height}px`;
  else if (!RESERVED_METHOD.test(data.method ?? "")) view.contentWindow?.postMessage(data, "*");
  else if (setup && data.params && !view.isConnected) load(data.params.html, setup);
}

addEventListener("message", ({ source, data }) => {
  if (source === parent) fromHost(data);
  else if (source === view.contentWindow && !RESERVED_METHOD.test(data?.method))
    parent.postMessage(data, "*");
});
parent.postMessage({ jsonrpc: "2.0", method: "ui/notifications/sandbox-proxy-ready", params: {} }, "*");
