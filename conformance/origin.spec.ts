// A View has an origin of its own, as in real hosts. What needs one works, and is judged.
import { readdirSync, readFileSync } from "node:fs";
import { get } from "node:http";
import { expect } from "@playwright/test";
import sirv from "sirv";
import { button, expectInView, openView, test, viewIn } from "./support/playground";
import { atLeast, THOROUGH_ONLY } from "./support/thorough";
import { check } from "./support/viewlab";
import { onResult, SOUND_HTML, soundWith, verdictsByTool, viewsServer } from "./support/views-server";

/** Each shows the title only by way of something that needs an origin. FAULT is where one is planted. */
const shownBy = (script) =>
  soundWith(`
    const output = document.body.insertBefore(document.createElement("h1"), state);
    const show = (text) => (output.textContent = text);
    ${script}
    notifications["ui/notifications/tool-input-partial"] = notifications["ui/notifications/tool-input"] =
      ({ arguments: { title = "" } }) => display(String(title));`);
const inWorker = (code) =>
  `URL.createObjectURL(new Blob([${JSON.stringify(code)}], { type: "text/javascript" }))`;
const VIEWS = {
  router: `
    const routes = { "/": () => "", "/list": (query) => { FAULT return query.get("title"); } };
    const route = () => show(routes[location.pathname](new URL(location.href).searchParams));
    const display = (title) => (history.pushState(null, "", "/list?" + new URLSearchParams({ title })), route());
    route();`,
  database: `
    const done = (request) => new Promise((resolve) => (request.onsuccess = () => resolve(request.result)));
    const opening = Object.assign(indexedDB.open("notes"), { onupgradeneeded: () => opening.result.createObjectStore("all") });
    const opened = done(opening);
    const store = async () => (await opened).transaction("all", "readwrite").objectStore("all");
    const display = (title) => navigator.locks.request("notes", async () => {
      await done((await store()).put(title, "title"));
      const kept = await done((await store()).get("title"));
      FAULT show(kept);
    });`,
  worker: `
    const worker = new Worker(${inWorker("onmessage = async ({ data }) => { await crypto.subtle.digest('SHA-256', new Uint8Array(1e6)); FAULT postMessage(data); };")}, { type: "module" });
    worker.onmessage = ({ data }) => show(data);
    const display = (title) => worker.postMessage(title);`,
  frame: `
    const inner = Object.assign(document.createElement("iframe"), { srcdoc: "<script>onmessage = ({ data }) => { FAULT parent.show2(data); }<\\/script>", hidden: true });
    window.show2 = show;
    const loaded = new Promise((resolve) => (inner.onload = resolve));
    document.body.append(inner);
    const display = (title) => loaded.then(() => inner.contentWindow.postMessage(title));`,
};
const withFault = (fault) =>
  Object.fromEntries(
    Object.entries(VIEWS).map(([name, script]) => [name, shownBy(script.replace("FAULT", fault))]),
  );
const everyView = (verdict) => Object.fromEntries(Object.keys(VIEWS).map((name) => [name, verdict]));

test(
  "Views on a router, a database, a worker and a frame pass in full",
  THOROUGH_ONLY,
  async ({ listen }) => {
    test.slow();
    const { report, code } = await check(
      "--host",
      "claude",
      "--no-traces",
      ...atLeast(
        "handshake",
        "runtime",
        "sandbox",
        "result/renders",
        "result/uses-data",
        "partials/converges",
      ),
      await listen(viewsServer(withFault(""))),
    );
    const flagged = report.results.filter(({ outcome }) => outcome === "fail" || outcome === "unknown");
    expect(flagged.map(({ tool, rule, findings }) => [tool, rule, findings[0]?.message])).toEqual([]);
    expect(verdictsByTool(report, "result/uses-data")).toEqual(everyView("pass"));
    expect(code).toBe(0);
  },
);

test("a fault behind each of them is found", async ({ listen }) => {
  const server = await listen(viewsServer(withFault("null.planted;")));
  const { report } = await check("--host", "claude", "--rule", "runtime/no-errors", "--no-traces", server);
  expect(verdictsByTool(report, "runtime/no-errors")).toEqual(
    everyView(expect.stringMatching(/^fail: .*planted/)),
  );
});

/** Counts its mounts in each kind of storage. */
const COUNTS = soundWith(`
  const opening = Object.assign(indexedDB.open("mounts"), { onupgradeneeded: () => opening.result.createObjectStore("all", { autoIncrement: true }) });
  opening.onsuccess = () => {
    localStorage.mounts = Number(localStorage.mounts ?? 0) + 1;
    opening.result.transaction("all", "readwrite").objectStore("all").add(1).onsuccess = ({ target }) =>
      document.body.append(Object.assign(document.createElement("p"), { textContent: "Mounts: " + [localStorage.mounts, target.result] }));
  };`);

test("in a check, storage is fresh for each mount and kept for a remount", async ({ listen }) => {
  const server = await listen(viewsServer({ counts: COUNTS }));
  const { said, rulesThat } = await check(
    "--rule",
    "teardown/remount,partials/converges",
    "--no-traces",
    server,
  );
  expect(rulesThat("pass")).toEqual(["partials/converges"]);
  expect(said("teardown/remount")).toContain("Mounts: 2,2");
});

test("mounts share a proxy only while it is as good as new, and each starts at its own size", async ({
  listen,
}) => {
  const LOGS = `console.log(JSON.stringify({
    proxy: parent.performance.timeOrigin,
    size: [innerWidth, innerHeight, parent.innerWidth, parent.innerHeight],
    finds: parent.left ?? parent.localStorage.left ?? parent.document.body.dataset.left ?? parent.document.querySelector("hr")?.localName,
  }));`;
  const views = {
    tidy: soundWith(LOGS),
    global: soundWith(`${LOGS} parent.left = "a global";`),
    attribute: soundWith(`${LOGS} parent.document.body.dataset.left = "an attribute";`),
    stores: soundWith(`${LOGS} onpagehide = () => (localStorage.left = "an item");`),
    element: soundWith(`${LOGS} parent.document.head.append(document.createElement("hr"));`),
  };
  const folder = test.info().outputPath("results");
  await check(
    ...["--rule", "size/fits-width,size/reachable", "--workers", "1", "--save-run", "--output-dir", folder],
    await listen(viewsServer(views)),
  );

  const proxyCounts = {};
  for (const { tool, calls } of JSON.parse(readFileSync(`${folder}/check.run.json`, "utf8")).tools) {
    const mounts = Object.values(calls[0].traces).flatMap(({ events }) =>
      events.flatMap(({ kind, text }) => (kind === "console" ? JSON.parse(text) : [])),
    );
    expect(mounts.flatMap(({ finds }) => finds ?? [])).toEqual([]);
    expect(new Set(mounts.map(({ size }) => size.join())).size).toBeGreaterThan(2);
    for (const { size } of mounts) expect(size.slice(0, 2)).toEqual(size.slice(2));
    const proxies = new Set(mounts.map(({ proxy }) => proxy)).size;
    proxyCounts[tool.name] = proxies === mounts.length ? "one each" : proxies;
  }
  expect(proxyCounts).toEqual({
    tidy: 1,
    global: "one each",
    attribute: "one each",
    stores: "one each",
    element: "one each",
  });
});

test("a target takes no script from the cache of the target before it", async ({ listen, write }) => {
  let calls = 0;
  const headers = { "content-type": "text/javascript", "cache-control": "max-age=3600" };
  const origin = await listen((_request, response) =>
    response.writeHead(200, headers).end(`console.log("version ${calls}");`),
  );
  const view = {
    html: `${SOUND_HTML}<script src="${origin}/view.js"></script>`,
    csp: { resourceDomains: [origin] },
  };
  const url = await listen(viewsServer({ view }, () => String(++calls)));
  const config = write(
    "viewlab.config.json",
    JSON.stringify({ targets: { first: { url }, second: { url } } }),
  );
  const folder = test.info().outputPath("results");
  await check("--config", config, "--rule", "handshake/completes", "--save-run", "--output-dir", folder);
  const seenBy = (target) => readFileSync(`${folder}/${target}.run.json`, "utf8").match(/version \d/g);
  expect([seenBy("first"), seenBy("second")]).toEqual([["version 0"], ["version 1"]]);
});

async function expectFreshThenKept(page) {
  await expectInView(page, "Mounts: 1,1");
  await page.getByRole("tab", { name: "Host" }).click();
  await button(page, "Remount").click();
  await expectInView(page, "Mounts: 2,2");
  await button(page, "Replay").click();
  await expectInView(page, "Mounts: 1,1");
}

test("so it is in the playground, where a View reaches neither the page nor another origin of ours", async ({
  page,
  listen,
  served,
}) => {
  const everywhere = ["http://127.0.0.1:*", "http://*.view.localhost:*"];
  const csp = { connectDomains: everywhere, frameDomains: everywhere };
  const address = new URL(await served(await listen(viewsServer({ counts: { html: COUNTS, csp } }))));
  await page.goto(address.href);
  await expectFreshThenKept(page);

  await page.evaluate(() => localStorage.setItem("key", "secret"));
  const found = await viewIn(page)
    .locator("body")
    .evaluate(async (body, port) => {
      const reads = (read) => {
        try {
          return String(read());
        } catch (error) {
          return error.name;
        }
      };
      const proxy = Object.assign(document.createElement("iframe"), {
        src: `http://m1.view.localhost:${port}/`,
      });
      const greeted = new Promise((resolve) =>
        addEventListener("message", ({ ports }) => ports[0] && resolve(true)),
      );
      const loaded = new Promise((resolve) => (proxy.onload = () => setTimeout(resolve, 300, false)));
      body.append(proxy);
      // A request makes the frame that carries it out.
      await fetch(`http://127.0.0.1:${port}/`, { mode: "no-cors" });
      const others = Array.from({ length: top.length }, (_, index) => top[index]).filter(
        (other) => other !== parent,
      );
      return {
        secure: isSecureContext,
        own: localStorage.getItem("key"),
        page: reads(() => top.localStorage.key),
        others: [...new Set(others.map((other) => reads(() => other.document)))],
        loadsProxy: await Promise.race([greeted, loaded]),
      };
    }, address.port);
  expect(found).toEqual({
    secure: true,
    own: null,
    page: "SecurityError",
    others: ["SecurityError"],
    loadsProxy: false,
  });

  const host = `m1.view.localhost:${address.port}`;
  const statusOf = (path) =>
    new Promise((resolve) =>
      get(address.origin + path, { headers: { host } }, (response) => resolve(response.resume().statusCode)),
    );
  const paths = ["/", "/index.html", "/third-party-licenses.md", `/relay/http?${address.hash.slice(1)}`];
  expect(await Promise.all(paths.map(statusOf))).toEqual([200, 403, 403, 403]);
});

/** The static site, as `VIEWLAB_VIEW_ORIGINS` builds it. */
function siteWith(origins) {
  const serve = sirv("dist/site");
  const html = readFileSync("dist/site/index.html", "utf8").replace(
    "<head>",
    `<head><meta name="viewlab-view-origins" content="${origins}">`,
  );
  return (request, response) =>
    request.url === "/"
      ? response.setHeader("content-type", "text/html").end(html)
      : serve(request, response);
}

test("a static site can have a second origin", async ({ page, listen }) => {
  const name = readdirSync("dist/site/assets").find((each) => /^sandbox-.*html$/.test(each));
  const second = await listen((_request, response) =>
    response.setHeader("content-type", "text/html").end(readFileSync(`dist/site/assets/${name}`)),
  );
  await openView(page, `${await listen(siteWith(second.replace("127.0.0.1", "localhost")))}/`, COUNTS);
  await expectFreshThenKept(page);
});

test("where that origin cannot be reached, a View runs without one, and is told of", async ({
  page,
  listen,
}) => {
  const broken = await listen((request) => request.destroy());
  const html = soundWith(
    onResult('try { indexedDB.open("x"); } catch { document.body.append("Origin: " + origin); }'),
  );
  await openView(page, `${await listen(siteWith(broken))}/`, html);
  await expectInView(page, "Origin: null");
  await expect(
    page.getByRole("option", { name: /departure.*IndexedDB, which needs an origin/ }),
  ).toBeVisible();
});

test("a View whose dev server admits no origin of ours gets an opaque frame", async ({ listen }) => {
  const [, script] = /<script>([^]*)<\/script>/.exec(soundWith("").replace("<script></script>", ""));
  const headers = { "content-type": "text/javascript", "access-control-allow-origin": "null" };
  const origin = await listen((_request, response) => response.writeHead(200, headers).end(script));
  const html = soundWith("").replace(/<script>[^]*/, `<script crossorigin src="${origin}/view.js"></script>`);
  const server = await listen(viewsServer({ view: { html, csp: { resourceDomains: [origin] } } }));
  const { report } = await check("--rule", "result/renders", "--no-traces", server);
  expect(verdictsByTool(report, "result/renders")).toEqual({ view: "pass" });
});
