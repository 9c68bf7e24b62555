// Tests the whole path from a target to the requests that its server gets, with a real authorization server.
import { readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { answerSignIn, CI_CLIENT, protect } from "../../conformance/servers/protected.js";
import { parseConfig } from "../config/validate";
import { listen } from "../driver/listen.fixture";
import { signInOnLoopback } from "../driver/loopback-sign-in";
import { folderWith } from "../files/folder.fixture";
import { SignInFile } from "./sign-in-file";
import { resolveSource } from "./sources";

beforeEach(() => void vi.stubEnv("VIEWLAB_SIGN_IN_DIR", join(folderWith({}), "sign-ins")));
afterEach(() => void vi.unstubAllEnvs());

const protectedServer = (options) =>
  protect(listen, (_request, response) => response.end("Welcome"), options);
const fileOf = ({ url }) => new SignInFile(new URL(url));
const comeBack = async (address, choice) => fetch(await answerSignIn(address, choice));

function signIn({ url }, { visit = comeBack, ...options } = {}) {
  let visited;
  return signInOnLoopback({
    server: new URL(url),
    store: fileOf({ url }),
    challenge: { resourceMetadataUrl: new URL("/metadata", url), scope: "read" },
    signal: new AbortController().signal,
    visit: (address) => void (visited = visit(address)),
    ...options,
  }).finally(() => visited);
}

/** `post` gives what the page would get. */
async function relayTo(source) {
  const upstream = (await resolveSource(source)).start();
  const relay = await listen(upstream.routes.requests.http);
  return { upstream, post: async () => (await fetch(relay, { method: "POST", body: "{}" })).text() };
}

test("a 401 says whether there were no credentials or refused ones, and keeps the address from the page", async () => {
  const { url } = await protectedServer();
  const bare = await relayTo({ url: `${url}?key=s3cret` });
  expect(await bare.post()).toMatch(/HTTP 401\. It got no credentials\.\nRun "viewlab login URL"/);
  expect(bare.upstream.diagnostics()).toContain(`Run "viewlab login '${url}?…'"`);

  const keyed = await relayTo({ url, headers: { authorization: "Bearer s3cret" } });
  expect(await keyed.post()).toBe(
    "The server answered HTTP 401. It refused the headers that you gave (authorization).",
  );
});

test("a sign-in is kept for the user alone, and serves no other address", async () => {
  const server = await protectedServer();
  await signIn(server);
  expect(await (await relayTo({ url: server.url })).post()).toBe("Welcome");
  for (const url of [`${server.url}/other`, `${server.url}?tenant=other`])
    expect(await (await relayTo({ url })).post()).toContain("It got no credentials");

  const { path } = fileOf(server);
  expect(JSON.parse(readFileSync(path, "utf8"))).toMatchObject({ version: 1, server: server.url });
  expect(readdirSync(dirname(path))).toHaveLength(1);
  if (process.platform !== "win32")
    expect([path, dirname(path)].map((each) => statSync(each).mode & 0o777)).toEqual([0o600, 0o700]);
});

test("a token does not follow a redirect to another origin", async () => {
  const reached = [];
  const elsewhere = await listen((request, response) => response.end(String(reached.push(request.url))));
  const server = await protect(listen, (_request, response) =>
    response.writeHead(307, { location: elsewhere }).end(),
  );
  await signIn(server);
  const { post, upstream } = await relayTo({ url: server.url });
  await post();
  expect(upstream.diagnostics()).toContain(`It redirects to ${elsewhere}`);
  expect(reached).toEqual([]);
});

test("an error page that quotes a token is passed on without it", async () => {
  const fail = ({ headers }, response) => response.writeHead(500).end(`Failed for ${headers.authorization}.`);
  const server = await protect(listen, fail);
  await signIn(server);
  const keyed = { url: await listen(fail), headers: { authorization: "Bearer s3cret-token" } };
  for (const source of [{ url: server.url }, keyed])
    expect(await (await relayTo(source)).post()).toBe("Failed for Bearer [secret].");
});

test("a refresh token does not follow a redirect", async () => {
  const reached = [];
  const elsewhere = await listen((request, response) => response.end(String(reached.push(request.url))));
  const moved = await listen((_request, response) => response.writeHead(307, { location: elsewhere }).end());
  const server = await protectedServer();
  await signIn(server);
  const stored = await fileOf(server).read();
  await fileOf(server).write({ ...stored, metadata: { ...stored.metadata, token_endpoint: moved } });
  server.expireTokens();
  expect(await (await relayTo({ url: server.url })).post()).toMatch(/could not be renewed: .*redirect/);
  expect(reached).toEqual([]);
});

test("requests of several relays share each refresh, so that a rotating token is used once", async () => {
  const server = await protectedServer();
  await signIn(server);
  const relays = await Promise.all([1, 2, 3].map(() => relayTo({ url: server.url })));
  for (let round = 0; round < 2; round++) {
    server.expireTokens();
    const answers = await Promise.all(relays.flatMap(({ post }) => [post(), post()]));
    expect(answers).toEqual(Array(6).fill("Welcome"));
  }
  expect(server.grants).toEqual(["authorization_code", "refresh_token", "refresh_token"]);
  expect(new Set(server.tokens).size).toBe(6);
});

test("a sign-in that was revoked is called refused, and no token is quoted", async () => {
  const server = await protectedServer();
  await signIn(server);
  server.expireTokens();
  await (await server.provider.RefreshToken.find(server.tokens[1])).destroy();
  const said = await (await relayTo({ url: server.url })).post();
  expect(said).toMatch(
    /It refused your sign-in, which could not be renewed: .*invalid_grant.*\nRun "viewlab login/,
  );
  for (const token of server.tokens) expect(said).not.toContain(token);
});

test("a missing scope is named, and signing in for it keeps the others", async () => {
  const server = await protectedServer();
  await signIn(server);
  server.scope = "write";
  const { post, upstream } = await relayTo({ url: server.url });
  expect(await post()).toContain('HTTP 403. It wants the scope "write"');
  expect(upstream.diagnostics()).toContain(`viewlab login ${server.url} --scope write`);
  await signIn(server, { scope: "write" });
  expect(await post()).toBe("Welcome");
  server.scope = "read";
  expect(await post()).toBe("Welcome");
});

test.each([
  ['{"tokens":{"access_token":s3cret', "It is damaged."],
  ['{"version":2}', "A newer Viewlab wrote it."],
])("a file that holds %s is named, and a new sign-in replaces it", async (content, cause) => {
  const server = await protectedServer();
  await signIn(server);
  writeFileSync(fileOf(server).path, content);
  const { post } = await relayTo({ url: server.url });
  expect(await post()).toContain(`${fileOf(server).path}: ${cause}\n`);
  await signIn(server);
  expect(await post()).toBe("Welcome");
});

test("a callback with another state is turned away, and the sign-in goes on", async () => {
  const server = await protectedServer();
  const statuses = [];
  async function visit(address) {
    const callback = await answerSignIn(address);
    const stranger = new URL(callback);
    stranger.searchParams.set("state", "other");
    statuses.push((await fetch(stranger)).status, server.grants.length, (await fetch(callback)).status);
  }
  await signIn(server, { visit });
  expect(statuses).toEqual([400, 0, 200]);
});

test("a code that names another issuer is not redeemed", async () => {
  const server = await protectedServer();
  async function visit(address) {
    const callback = await answerSignIn(address);
    callback.searchParams.set("iss", `${server.issuer}/other`);
    await fetch(callback);
  }
  await expect(signIn(server, { visit })).rejects.toThrow(/Signing in failed: Issuer mismatch/);
  expect(server.grants).toEqual([]);
});

test("a denial is shown as text, and stores nothing", async () => {
  const server = await protectedServer();
  let page;
  const visit = async (address) => (page = await comeBack(address, "deny"));
  const said = "Signing in failed: access_denied: <b>No</b> thanks.";
  await expect(signIn(server, { visit })).rejects.toThrow(said);
  expect([page.headers.get("content-type"), await page.text()]).toEqual(["text/plain; charset=utf-8", said]);
  expect(await fileOf(server).read()).toBeUndefined();
});

test("a sign-in page that is no web page is not opened", async () => {
  const issuer = await listen((request, response) => {
    if (request.url !== "/.well-known/oauth-authorization-server") return response.writeHead(404).end();
    const endpoints = { authorization_endpoint: "file:///sign-in", token_endpoint: `${issuer}/token` };
    response.end(JSON.stringify({ issuer, ...endpoints, response_types_supported: ["code"] }));
  });
  const visit = vi.fn();
  await expect(signIn({ url: issuer }, { visit, client: { id: "own" } })).rejects.toThrow("must use HTTPS");
  expect(visit).not.toHaveBeenCalled();
});

test("a client of the config gets one token for all its requests, and another when that expires", async () => {
  const server = await protectedServer();
  const { post } = await relayTo({ url: server.url, auth: { ...CI_CLIENT, issuer: server.issuer } });
  expect(await Promise.all([post(), post(), post()])).toEqual(Array(3).fill("Welcome"));
  server.expireTokens();
  expect(await post()).toBe("Welcome");
  expect(server.grants).toEqual(["client_credentials", "client_credentials"]);
  expect(await fileOf(server).read()).toBeUndefined();
});

test.each([
  [() => ({ clientSecret: "wrong" }), /The client in "auth" got no token: .*invalid_client/],
  [() => ({ scope: "write" }), /It wants the scope "read", which is missing from the token of the client/],
  [({ issuer }) => ({ issuer: `${issuer}/other` }), /The client in "auth" got no token: .*\/other/],
])("a client that is set up wrongly is told how (%#)", async (change, said) => {
  const server = await protectedServer();
  expect(
    await (await relayTo({ url: server.url, auth: { ...CI_CLIENT, ...change(server) } })).post(),
  ).toMatch(said);
});

test("a client's secret goes nowhere if the server offers no OAuth", async () => {
  const sent = [];
  const url = await listen((request, response) => {
    sent.push(request.headers.authorization);
    response.writeHead(401).end();
  });
  expect(await (await relayTo({ url, auth: CI_CLIENT })).post()).toContain("does not offer OAuth");
  expect(sent.filter(Boolean)).toEqual([]);
});

test("faults in auth are refused before anything starts", async () => {
  const url = "http://127.0.0.1/mcp";
  const configWith = (clientSecret) => ({
    targets: { app: { url, auth: { clientId: "ci", clientSecret } } },
  });
  for (const secret of [undefined, ""])
    expect(() => parseConfig(configWith(secret))).toThrow(
      /app\.auth\.clientSecret: .*environment variable unset/,
    );
  await expect(resolveSource({ url, auth: CI_CLIENT }, ".", ["Authorization: x"])).rejects.toThrow(
    "not both",
  );
});
