import { createSocket } from "node:dgram";
import { once } from "node:events";
import { createServer } from "node:http";
import { setTimeout as delay } from "node:timers/promises";
import { expect } from "@playwright/test";
import { BROWSER_FLAGS, OFFLINE_FLAGS } from "../src/driver/browsers/chromium-flags";
import { expectInView, test as base, viewIn } from "./support/playground";
import { THOROUGH_ONLY } from "./support/thorough";
import { check } from "./support/viewlab";
import { onResult, soundWith, viewsServer } from "./support/views-server";

const markup = (html) => `document.body.insertAdjacentHTML("beforeend", ${JSON.stringify(html)});`;
const inFrame = (script) =>
  `document.body.append(Object.assign(document.createElement("iframe"), { srcdoc: ${JSON.stringify(`<script>${script}</script>`).replaceAll("</", "<\\/")} }));`;
const webRtc = `window.peer = new RTCPeerConnection({ iceServers: [{ urls: "stun:HOST" }] });
  peer.createDataChannel("x"); peer.setLocalDescription();`;

/** Each is given a listener of its own as HOST, so that even a bare connection shows which it was. */
const WAYS = {
  fetch: 'fetch("http://HOST").catch(() => {});',
  "fetch from a frame": inFrame('fetch("http://HOST")'),
  xhr: 'const xhr = new XMLHttpRequest(); xhr.open("GET", "http://HOST"); xhr.send();',
  websocket: 'new WebSocket("ws://HOST");',
  events: 'new EventSource("http://HOST");',
  beacon: 'navigator.sendBeacon("http://HOST", "x");',
  module: 'import("http://HOST/x.js").catch(() => {});',
  image: markup('<img src="http://HOST">'),
  stylesheet: markup('<style>@import "http://HOST";</style>'),
  background: markup('<p style="background: url(http://HOST)">x</p>'),
  prefetch: markup('<link rel="prefetch" href="http://HOST">'),
  frame: markup('<iframe src="http://HOST"></iframe>'),
  form: inFrame(
    'document.write("<form method=post action=http://HOST></form>"); document.forms[0].submit();',
  ),
  "navigation of a frame": inFrame('location = "http://HOST";'),
  webrtc: webRtc,
};
/** Chromium does this only in an ordinary profile. Playwright's pages and those of a check are private. */
const PRECONNECT = markup('<link rel="preconnect" href="http://HOST">');
/** These two cost the View its frame. */
const NAVIGATION = { navigation: 'location = "http://HOST";' };
const NESTED_WEBRTC = { "webrtc from a frame": inFrame(webRtc) };

const test = base.extend({
  /** The command too gets the whole browser, which has more ways out than the headless shell. */
  fullBrowser: [
    // eslint-disable-next-line no-empty-pattern -- As below.
    ({}, use) => use((process.env.VIEWLAB_BROWSER = process.env.FULL_BROWSER)),
    { scope: "worker", auto: true },
  ],

  /** Turns ways into a script, and notes in `reached` each whose listener gets a connection or a datagram. */
  // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's dependencies from this pattern.
  traps: async ({}, use) => {
    const [reached, closers, hosts] = [new Set(), [], []];
    async function listenerFor(name) {
      const isUdp = name.startsWith("webrtc");
      const listener = isUdp
        ? createSocket("udp4").bind(0, "127.0.0.1")
        : createServer((_request, response) =>
            response.writeHead(204, { "access-control-allow-origin": "*" }).end(),
          ).listen(0, "127.0.0.1");
      closers.push(() => listener.close().closeAllConnections?.());
      await once(
        listener.on(isUdp ? "message" : "connection", () => reached.add(name)),
        "listening",
      );
      hosts.push(`127.0.0.1:${listener.address().port}`);
      return hosts.at(-1);
    }
    async function scriptFor(ways) {
      const scripts = Object.entries(ways).map(
        async ([name, way]) => `try { ${way.replace("HOST", await listenerFor(name))} } catch {}`,
      );
      return (await Promise.all(scripts)).join("\n");
    }
    await use({ scriptFor, hosts, reached: () => [...reached].sort() });
    for (const close of closers) close();
  },
});

// Without the flag, WebRTC leaves loopback alone, and a leak could not be seen here.
test.use({
  launchOptions: {
    executablePath: process.env.FULL_BROWSER,
    args: [...BROWSER_FLAGS, ...OFFLINE_FLAGS, "--allow-loopback-in-peer-connection"],
  },
});

test("a View reaches no undeclared origin, by any way that works outside the sandbox", async ({
  page,
  context,
  listen,
  served,
  traps,
}) => {
  const views = {
    tries: soundWith(await traps.scriptFor(WAYS)),
    leaves: soundWith(onResult(await traps.scriptFor(NAVIGATION))),
  };
  const server = await listen(viewsServer(views));
  // Chromium refuses this one by ending the frame's process.
  const doomed = await context.newPage();
  const ended = Promise.any([doomed.waitForEvent("crash"), viewIn(doomed).getByText("Done.").waitFor()]);
  await doomed.goto(
    await served(await listen(viewsServer({ calls: soundWith(await traps.scriptFor(NESTED_WEBRTC)) }))),
    { waitUntil: "commit" },
  );
  await ended;
  await page.goto(await served(server, "--tool", "tries"));
  await expectInView(page, "Done.");
  const { said } = await check("--rule", "sandbox/csp", "--no-traces", server);
  expect(said("sandbox/csp")).toContain("to _meta.ui.csp.connectDomains");

  // The View is still open while the control makes its way.
  const renamed = (ways) =>
    Object.fromEntries(Object.entries(ways).map(([name, way]) => [`${name} (control)`, way]));
  const control = await context.newPage();
  for (const ways of [{ ...WAYS, ...NESTED_WEBRTC }, NAVIGATION].map(renamed)) {
    const html = `<body><script>${await traps.scriptFor(ways)}</script>`;
    await control.goto(
      await listen((_request, response) => response.setHeader("content-type", "text/html").end(html)),
      { waitUntil: "commit" },
    );
    await expect.poll(traps.reached).toEqual(expect.arrayContaining(Object.keys(ways)));
  }
  expect(traps.reached().filter((name) => !name.endsWith("(control)"))).toEqual([]);
});

test("in a user's own profile, a View preconnects only to what it declares", async ({
  playwright,
  launchOptions,
  listen,
  served,
  traps,
}) => {
  const undeclared = await traps.scriptFor({ undeclared: PRECONNECT });
  const declared = await traps.scriptFor({ declared: PRECONNECT });
  const csp = { resourceDomains: [`http://${traps.hosts[1]}`] };
  const server = await listen(viewsServer({ view: { html: soundWith(undeclared + declared), csp } }));
  const profile = await playwright.chromium.launchPersistentContext(
    test.info().outputPath("profile"),
    launchOptions,
  );
  try {
    const [page] = profile.pages();
    await page.goto(await served(server));
    await expectInView(page, "Done.");
    await expect.poll(traps.reached).toContain("declared");
    expect(traps.reached()).toEqual(["declared"]);
  } finally {
    await profile.close();
  }
});

for (const browser of ["firefox", "webkit"])
  test(`nor does it in ${browser}`, THOROUGH_ONLY, async ({ listen, traps }) => {
    const views = {
      tries: soundWith(await traps.scriptFor({ ...WAYS, ...NESTED_WEBRTC, preconnect: PRECONNECT })),
      leaves: soundWith(onResult(await traps.scriptFor(NAVIGATION))),
    };
    // The call keeps the View open for long enough.
    const server = await listen(viewsServer(views, () => delay(1000)));
    const { said } = await check(
      "--browser",
      browser,
      "--offline",
      "--rule",
      "sandbox/csp",
      "--no-traces",
      server,
    );
    expect(said("sandbox/csp")).toContain("to _meta.ui.csp.connectDomains");
    expect(traps.reached()).toEqual([]);
  });

test("a View reaches what it declares", async ({ listen, traps }) => {
  const names = Object.keys(WAYS).filter((name) => !["form", "webrtc"].includes(name));
  const html = soundWith(await traps.scriptFor(Object.fromEntries(names.map((name) => [name, WAYS[name]]))));
  const origins = traps.hosts.flatMap((host) => [`http://${host}`, `ws://${host}`]);
  const csp = { connectDomains: origins, resourceDomains: origins, frameDomains: origins };
  // The View stays for as long as the call lasts, and some ways give up when it goes.
  const allReached = () => expect.poll(traps.reached).toEqual(names.sort());
  const server = await listen(viewsServer({ declares: { html, csp } }, allReached));
  await check("--rule", "result/renders", "--allow-calls", "--no-traces", server);
  expect(traps.reached()).toEqual(names.sort());
});

test("a View that declares all of loopback follows redirects there, but cannot use the relay", async ({
  page,
  listen,
  served,
}) => {
  const api = await listen((request, response) =>
    response
      .writeHead(request.url === "/old" ? 302 : 200, { location: "/new", "access-control-allow-origin": "*" })
      .end(`Got ${request.url}`),
  );
  const html = soundWith(
    `fetch("${api}/old").then(async (response) => document.body.append(await response.text()));`,
  );
  const csp = { connectDomains: ["http://127.0.0.1:*", "ws://127.0.0.1:*"] };
  const address = new URL(await served(await listen(viewsServer({ near: { html, csp } }))));
  await page.goto(address.href);
  await expectInView(page, "Got /new");

  // Even with the token, which no View is given.
  const relay = `ws://${address.host}/relay/command?${address.hash.slice(1)}`;
  const opens = (_body, url) =>
    new Promise((resolve) =>
      Object.assign(new WebSocket(url), { onopen: () => resolve(true), onerror: () => resolve(false) }),
    );
  expect(await page.locator("body").evaluate(opens, relay)).toBe(true);
  expect(await viewIn(page).locator("body").evaluate(opens, relay)).toBe(false);
  const known = await viewIn(page)
    .locator("body")
    .evaluate(() => [document.referrer, document.baseURI, ...location.ancestorOrigins].join());
  expect(known).not.toContain(address.hash.replace("#token=", ""));
});

test("another site cannot use the relay, even with its token", async ({ page, listen, served }) => {
  const methods = [];
  const server = await listen((request, response) => response.end(String(methods.push(request.method))));
  const address = new URL(await served(server));
  const knock = async (url) => {
    for (const method of ["POST", "GET"]) await fetch(url, { method, mode: "no-cors" });
  };
  const relay = `${address.origin}/relay/http?${address.hash.slice(1)}`;

  await page.goto(await listen((_request, response) => response.end("Another site")));
  await page.evaluate(knock, relay);
  expect(methods).toEqual([]);
  await page.goto(`${address.origin}/fixture.html`);
  await page.evaluate(knock, relay);
  expect(methods).toEqual(["POST", "GET"]);
});
