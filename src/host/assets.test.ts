import { once } from "node:events";
import { createServer } from "node:http";
import { afterAll, expect, test } from "vitest";
import { diagnose, inspectAsset } from "./assets";

const SHARED = { "access-control-allow-origin": "*" };
const SCRIPT = { "content-type": "text/javascript; charset=utf-8" };
const ANSWERS = {
  "/sound.js": [200, { ...SCRIPT, ...SHARED }],
  "/gone.js": [404, {}],
  "/private.js": [200, SCRIPT],
  "/picky.js": [200, { ...SCRIPT, vary: "Origin" }],
  "/index.js": [200, { "content-type": "text/html", ...SHARED }],
  "/moved.js": [302, { location: "/gone.js" }],
};
const asked = [];
const server = createServer(
  ({ url }, response) => (asked.push(url), response.writeHead(...ANSWERS[url]).end()),
);
await once(server.listen(0, "127.0.0.1"), "listening");
const origin = `http://127.0.0.1:${server.address().port}`;
afterAll(() => void server.close().closeAllConnections());

const diagnosed = async (url, asset, cors) => diagnose({ url, asset, cors }, await inspectAsset(url));
const cause = (pattern, rest) => ({ cause: expect.stringMatching(pattern), ...rest });

test.each([
  ["/sound.js", "script", true, undefined],
  ["/gone.js", "script", true, cause(/HTTP 404/)],
  ["/private.js", "script", true, cause(/no CORS header/)],
  ["/private.js", "script", false, undefined],
  ["/picky.js", "script", true, cause(/only to some origins/, { mayBeOurs: true })],
  ["/index.js", "script", false, cause(/MIME type, "text.html". A server that answers unknown paths/)],
  ["/sound.js", "style", false, cause(/Serve the file as text.css/)],
])("%s as a %s, with CORS %s", async (path, asset, cors, expected) => {
  expect(await diagnosed(origin + path, asset, cors)).toEqual(expected);
});

test("a redirect is not followed", async () => {
  asked.length = 0;
  expect([await diagnosed(`${origin}/moved.js`, "script", true), asked]).toEqual([undefined, ["/moved.js"]]);
});

test("a refused connection is the app's fault, and a host that is out of reach may not be", async () => {
  const closed = createServer();
  await once(closed.listen(0, "127.0.0.1"), "listening");
  const url = `http://127.0.0.1:${closed.address().port}/a.js`;
  await once(closed.close(), "close");
  expect(await diagnosed(url, "script", true)).toEqual(cause(/refused \(ECONNREFUSED\)/));
  expect(
    diagnose({ url: "https://a.test/a.js", asset: "script" }, { reached: false, code: "ENOTFOUND" }),
  ).toEqual(cause(/cannot reach its host \(ENOTFOUND\)/, { mayBeOurs: true }));
});
