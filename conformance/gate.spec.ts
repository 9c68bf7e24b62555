// No write leaves a View without consent, from whichever context, and with consent it leaves once.
import { readdirSync, readFileSync } from "node:fs";
import { text } from "node:stream/consumers";
import { expect } from "@playwright/test";
import { WebSocketServer } from "ws";
import { check, test as base } from "./support/viewlab";
import { onResult, soundWith, viewsServer } from "./support/views-server";

const blob = (code, type = "text/javascript") =>
  `URL.createObjectURL(new Blob([${JSON.stringify(code).replaceAll("</", "<\\/")}], { type: "${type}" }))`;
const frame = (attributes) =>
  `document.body.appendChild(Object.assign(document.createElement("iframe"), { hidden: true, ${attributes} }))`;
const post = (name, body = '"x"') =>
  `fetch("API/${name}", { method: "POST", body: ${body} }).catch(() => {})`;
const form = (name) =>
  `Object.assign(document.createElement("form"), { method: "post", action: "API/${name}" })`;

/** Each writes to the path of its own name. */
const GATED = {
  uuid: post("uuid", "JSON.stringify({ id: crypto.randomUUID(), at: new Date() })"),
  formData: `const data = new FormData(); data.set("a", "b"); ${post("formData", "data")}`,
  perHost: post("perHost", "innerWidth"),
  beacon: 'navigator.sendBeacon("API/beacon", "x")',
  worker: `new Worker(${blob(post("worker"))})`,
  module: `new Worker(${blob(post("module"))}, { type: "module" })`,
  xhr: `new Worker(${blob('const xhr = new XMLHttpRequest(); xhr.open("POST", "API/xhr"); xhr.send("x")')})`,
  nested: `new Worker(${blob(`new Worker(${blob(post("nested"))})`)})`,
  srcdoc: frame(`srcdoc: '<script>${post("srcdoc")}<\\/script>'`),
  blank: `${frame("")}.contentWindow.${post("blank")}`,
  socket:
    'const socket = new WebSocket("API/socket".replace("http", "ws")); socket.onopen = () => socket.send("x")',
};
const BLOCKED = {
  parent: `parent.${post("parent")}`,
  shared: `new SharedWorker(${blob(post("shared"))})`,
  blobFrame: frame(`src: ${blob(`<script>${post("blobFrame")}</script>`, "text/html")}`),
  form: `${frame("")}.contentDocument.body.appendChild(${form("form")}).submit()`,
  service: `navigator.serviceWorker.register(${blob(post("service"))}).catch(() => {})`,
};
const scriptOf = (ways) =>
  Object.values(ways)
    .map((way) => `try { ${way} } catch {}`)
    .join("\n");

const test = base.extend({
  /** A backend that notes the path of each write, and serves a page that writes. */
  backend: async ({ listen }, use) => {
    const writes = [];
    const sockets = new WebSocketServer({ noServer: true });
    async function onRequest(request, response) {
      if (request.method !== "GET" && request.method !== "OPTIONS") writes.push(request.url.slice(1));
      const page = request.url === "/page" && `<script>${post("page").replace("API", "")}</script>`;
      const headers = {
        "access-control-allow-origin": "*",
        "access-control-allow-methods": "*",
        "content-type": "text/html",
      };
      response.writeHead(200, headers).end(page || (await text(request)));
    }
    const onUpgrade = (request, socket, head) =>
      sockets.handleUpgrade(request, socket, head, (opened) =>
        opened
          .on("error", () => {})
          .on("message", (data) => (writes.push("socket"), opened.send(`Got ${data}`))),
      );
    const api = await listen(onRequest, onUpgrade);
    const csp = { connectDomains: [api, api.replace("http", "ws")] };
    const serving = (script, moreCsp, tools) =>
      listen(
        viewsServer(
          { view: { html: soundWith(script.replaceAll("API", api)), csp: { ...csp, ...moreCsp } } },
          undefined,
          tools,
        ),
      );
    await use({ api, serving, writes: () => writes.toSorted() });
    for (const socket of sockets.clients) socket.terminate();
  },
});

const RULES = ["--rule", "result/renders,handshake/immediate-delivery", "--no-traces"];

test("without consent nothing is written, and with it each write goes out once under all hosts", async ({
  backend,
}) => {
  const server = await backend.serving(onResult(scriptOf({ ...GATED, ...BLOCKED })));
  const refused = await check("--host", "claude", ...RULES, server);
  expect(refused.report.unconsented.toSorted()).toEqual([
    `POST ${backend.api}`,
    `WS ${backend.api.replace("http", "ws")}`,
  ]);
  expect([refused.code, backend.writes()]).toEqual([2, []]);

  const allowed = await check("--host", "claude,vscode,goose", "--allow-calls", ...RULES, server);
  expect([allowed.code, backend.writes()]).toEqual([0, Object.keys(GATED).sort()]);
});

test("a click never writes, also from a worker and with consent", async ({ backend }) => {
  const server = await backend.serving(`
    const worker = new Worker(${blob('onmessage = () => fetch("API/all", { method: "DELETE" }).catch(() => postMessage(0))')});
    worker.onmessage = () => alert("Refused");
    document.body.append(Object.assign(document.createElement("button"), { textContent: "Delete", onclick: () => worker.postMessage(0) }));`);
  const { said } = await check(
    "--host",
    "claude",
    "--allow-calls",
    "--rule",
    "sandbox/blocked-apis",
    "--no-traces",
    server,
  );
  expect(said("sandbox/blocked-apis")).toContain("alert");
  expect(backend.writes()).toEqual([]);
});

test("a later mount gets the answer to a write, with its own id in it", async ({ backend }) => {
  const calls = [];
  const save = ({ arguments: { id } }) => (calls.push(id), id);
  const script = `
    const id = crypto.randomUUID();
    const confirm = (way, answer) => document.body.append(answer.includes(id) ? way + " saved. " : way + " lost. ");
    addEventListener("message", async ({ data }) => {
      if (data.id !== "save") return;
      confirm("Call", data.result?.content[0].text ?? "");
      confirm("Request", await (await fetch("API/echo", { method: "POST", body: id })).text());
      const socket = new WebSocket("API".replace("http", "ws"));
      Object.assign(socket, { onopen: () => socket.send(id), onmessage: ({ data }) => confirm("Socket", data) });
    });
    ${onResult('post({ id: "save", method: "tools/call", params: { name: "save", arguments: { id } } });')}`;
  const server = await backend.serving(script, {}, { save });
  const { rulesThat } = await check(
    "--allow-calls",
    "--rule",
    "partials/converges,teardown/remount",
    "--no-traces",
    server,
  );
  expect(rulesThat("pass")).toEqual(["partials/converges", "teardown/remount"]);
  expect([calls.length, backend.writes()]).toEqual([1, ["echo", "socket"]]);
});

test("another site's page is loaded only with consent, and once", async ({ backend }) => {
  const waits = `${frame('src: "API/page"')}; const reply = notifications["ui/notifications/tool-result"];
    notifications["ui/notifications/tool-result"] = (result) => fetch("API/").then(() => reply(result));`;
  const server = await backend.serving(`${waits} ${onResult('alert("Shown")')}`, {
    frameDomains: [backend.api],
  });
  const folder = test.info().outputPath("results");
  const refused = await check(
    "--rule",
    "sandbox/csp,result/renders",
    "--save-run",
    "--output-dir",
    folder,
    server,
  );
  expect([refused.code, backend.writes()]).toEqual([0, []]);
  const run = readFileSync(
    `${folder}/${readdirSync(folder).find((name) => name.endsWith("run.json"))}`,
    "utf8",
  );
  expect(run).toContain("cannot gate what another site's page sends");

  await check("--host", "spec,vscode", "--allow-call", `FRAME ${backend.api}`, ...RULES, server);
  expect(backend.writes()).toEqual(["page"]);
});
