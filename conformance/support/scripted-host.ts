// A host that a spec steers message by message: the SDK's bridge in Node, the View in a sandboxed frame.
import { AppBridge } from "@modelcontextprotocol/ext-apps/app-bridge";
import { contentSecurityPolicy } from "../../src/profiles/csp";
import { settingOf } from "../../src/profiles/setting";
import { SPEC_TRAITS } from "../../src/profiles/traits";

const SPEC = settingOf(SPEC_TRAITS, { meta: {} });
const HANDLERS = ["onmessage", "onupdatemodelcontext", "onopenlink", "ondownloadfile"];

/** Mounts the View of a connected client's tool in a fresh page of the browser context. */
export async function mountView(browserContext, client, uri, options = {}) {
  const { capabilities = SPEC.capabilities, context, width = 720, refuses = false } = options;
  const page = await browserContext.newPage();
  const errors = [];
  page.on("pageerror", (error) => errors.push(error));
  await page.setViewportSize({ width, height: 760 });
  await page.setContent(`<meta http-equiv="Content-Security-Policy" content="${contentSecurityPolicy()}">
    <body style="margin: 0"><iframe sandbox="allow-scripts" style="display: block; border: 0; width: 100%">`);

  const hostContext = { ...SPEC.context, containerDimensions: { width }, ...context };
  const bridge = new AppBridge(null, { name: "spec", version: "1" }, capabilities, {
    hostContext: { ...hostContext },
  });
  const change = (changed) => bridge.setHostContext({ ...Object.assign(hostContext, changed) });
  const resize = (height) =>
    page.locator("iframe").evaluate((frame, value) => (frame.style.height = value), height);
  for (const handler of HANDLERS)
    bridge[handler] = async () => (refuses ? Promise.reject(new Error("No.")) : {});
  bridge.oncalltool = (call) => client.callTool(call);
  bridge.onsizechange = ({ height }) =>
    hostContext.displayMode === "inline" && resize(`${height}px`).catch(() => {});
  bridge.onrequestdisplaymode = async ({ mode }) => {
    change({ displayMode: mode });
    if (mode !== "inline") await resize(mode === "pip" ? "280px" : "100vh");
    return { mode };
  };

  /** All that the View has sent, in order. */
  const sent = [];
  const transport = {
    start() {},
    close() {},
    send: (message) => page.evaluate((data) => frames[0].postMessage(data, "*"), message).catch(() => {}),
  };
  await page.exposeFunction("toHost", (message) => {
    sent.push(message);
    transport.onmessage(message);
  });
  await bridge.connect(transport);
  const initialized = new Promise((resolve) => bridge.addEventListener("initialized", resolve));
  const { contents } = await client.readResource({ uri });
  await page.evaluate((html) => {
    addEventListener("message", ({ data }) => window.toHost(data));
    document.querySelector("iframe").srcdoc = html;
  }, contents[0].text);
  await initialized;

  const paramsOf = (method) =>
    sent.filter((message) => message.method === method).map(({ params }) => params);
  return { page, view: page.frames()[1], bridge, change, sent, paramsOf, errors };
}
