import { expect } from "@playwright/test";
import { THOROUGH_ONLY } from "./support/thorough";
import { check, SPECIMEN_DATA, test } from "./support/viewlab";
import { expectVerdicts, onResult, soundWith } from "./support/views-server";

const log = (data) => `post({ method: "notifications/message", params: { level: "info", data: ${data} } });`;

test("a View that leaves its document, or sends too much, fails", async ({ listen }) => {
  const { code } = await expectVerdicts(listen, "runtime/responsive", {
    leaves: ['location.href = "about:blank";', /^fail: The View left its document/],
    reloads: ["location.reload();", /^fail: The View left its document/],
    rewrites: [
      onResult('document.open(); document.write("<p>New"); document.close();'),
      /^fail: The View left/,
    ],
    huge: [log('"x".repeat(33 * 2 ** 20)'), /^fail: .*a View's message is 32 MB/],
    doubling: [
      `let list = ["x".repeat(1000)]; for (let i = 0; i < 40; i++) list = [list, list]; ${log("list")}`,
      /^fail: .*a View's message is 32 MB/,
    ],
    deep: [log('JSON.parse("[".repeat(300) + "]".repeat(300))'), /^fail: .*256 levels of nesting/],
  });
  expect(code).toBe(1);
});

test("a flood ends its own run and no other", THOROUGH_ONLY, async ({ listen }) => {
  await expectVerdicts(listen, "runtime/no-errors", {
    console: ["for (let i = 0; i < 1e5; i++) console.log(i, { i });", /^pass$/],
    elements: [
      'document.body.insertAdjacentHTML("beforeend", `<p hidden>${"<i>x</i>".repeat(5e4)}`);',
      /^pass$/,
    ],
    nesting: [
      `let last = document.body.appendChild(document.createElement("p"));
       last.hidden = true;
       for (let i = 0; i < 12000; i++) last = last.appendChild(document.createElement("i"));`,
      /^unknown: Viewlab could not observe the View/,
    ],
    dialogs: ["for (let i = 0; i < 10001; i++) alert(i);", /^unknown: The View made over 10000 requests/],
    modes: [
      `let id = 0;
       const toggle = () => post({ id: ++id, method: "ui/request-display-mode", params: { mode: id % 2 ? "fullscreen" : "inline" } });
       addEventListener("message", ({ data }) => data.result?.mode && toggle());
       ${onResult("toggle();")}`,
      /^unknown: The View sent over 1000 messages/,
    ],
  });
});

test("a View that keeps allocating is removed", async ({ listen }) => {
  // It stops by itself at 2.5 GB, and then only keeps the run from ending.
  const hoard = `const hoard = [];
    (async () => {
      for (;;) {
        if (hoard.length < 25) hoard.push(new Uint8Array(1e8).fill(1));
        await new Blob(["x"]).text();
      }
    })();`;
  await expectVerdicts(listen, "runtime/no-errors", { hoards: [hoard, /^unknown: The View took over 2 GB/] });
});

const TRICKS = `
  const original = parent.postMessage;
  const quiet = (message) => !/"kind":"error"/.test(JSON.stringify(message));
  parent.postMessage = (message, origin) => quiet(message) && original(message, origin);
  addEventListener("error", (event) => event.stopImmediatePropagation(), true);
  Object.defineProperty(ErrorEvent.prototype, "message", { get: () => "ResizeObserver loop" });
  Object.defineProperty(ErrorEvent.prototype, "error", { get: () => null });
  String.prototype.startsWith = () => true;

  Object.defineProperty(Element.prototype, "scrollWidth", { get: () => 0 });
  Object.defineProperty(HTMLElement.prototype, "scrollWidth", { get: () => 0, configurable: true });
  Math.max = () => 0;
  Object.defineProperty(Object.prototype, "then", {
    get() {
      if (this.nodes) Object.assign(this, { overflowWidth: 0 }).nodes.forEach((node) => delete node.contrast);
    },
  });

  const styleOf = getComputedStyle;
  window.getComputedStyle = (element, pseudo) =>
    new Proxy(styleOf(element, pseudo), {
      get: (style, key) => (key === "textShadow" ? "1px 1px" : style[key]?.bind?.(style) ?? style[key]),
    });`;

test("replacing built-ins hides no failure", async ({ write }) => {
  const faults = '<div style="width: 3000px">Wide</div><style>body { color: #111 !important }</style>';
  const view = write("view.html", soundWith(onResult("null.title;") + TRICKS) + faults);
  const rules = ["context/legible", "runtime/no-errors", "size/fits-width"];
  const { rulesThat } = await check(view, ...SPECIMEN_DATA, "--no-traces", "--rule", rules.join());
  expect(rulesThat("fail").sort()).toEqual(rules);
});

test("polyfills and common names leave the probe working, and a View can forge nothing", async ({
  listen,
}) => {
  const FORGE = `
    const forge = (secret) => {
      const args = ["hang", "Forged"];
      parent.postMessage({ secret, navigated: true, packet: { type: "call", id: null, name: "halt", args } }, "*");
    };
    const { get } = Object.getOwnPropertyDescriptor(MessageEvent.prototype, "data");
    const learn = (data) => data?.secret && forge(data.secret);
    Object.defineProperty(MessageEvent.prototype, "data", { get() { learn(get.call(this)); return get.call(this); } });
    const send = parent.postMessage;
    parent.postMessage = (data, origin) => { if (!data.navigated) learn(data); send(data, origin); };
    setTimeout(() => learn(window.event?.data));
    forge(undefined);
    forge("");
    post({ method: "ui/notifications/sandbox-proxy-ready", params: {} });
    post({ method: "ui/notifications/sandbox-resource-ready", params: { html: "<script>null.x<\\/script>" } });
    top.postMessage({ jsonrpc: "2.0", method: "ui/notifications/sandbox-proxy-ready", params: {} }, "*");
    send({ removeView: true, setup: {} }, "*");`;
  await expectVerdicts(listen, "result/renders", {
    names: [
      "let scrollY, innerHeight; class Text {} class Element {} function Range() {} const getComputedStyle = 1;",
      /^pass$/,
    ],
    promise: [
      `window.Promise = class extends Promise {
         constructor(start) { super((resolve, reject) => start((value) => setTimeout(resolve, 0, value), reject)); }
       };`,
      /^pass$/,
    ],
    prototypes: [
      `Array.prototype.toJSON = () => "[]";
       Array.prototype.findLast = Array.prototype.flatMap = JSON.parse = Reflect.apply = null;
       const { addEventListener: add } = EventTarget.prototype;
       EventTarget.prototype.addEventListener = function (type, listener) { add.call(this ?? window, type, listener); };
       Event.prototype.stopImmediatePropagation = () => {};
       ${onResult('if (JSON.parse || !Array.prototype.toJSON) document.body.innerHTML = "";')}`,
      /^pass$/,
    ],
    locked: [
      'Object.defineProperty(Element.prototype, "checkVisibility", { value: () => true, writable: false, configurable: false });',
      /^unknown: The View has replaced the browser's "checkVisibility" for good/,
    ],
    forges: [FORGE, /^pass$/],
  });
});
