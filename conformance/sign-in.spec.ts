// OAuth from each entry: the commands, the fixture and the playground. src/setup/sign-in.test.ts has the details.
import { once } from "node:events";
import { toNodeHandler } from "@modelcontextprotocol/node";
import { createMcpHandler } from "@modelcontextprotocol/server";
import { expect, mergeTests } from "@playwright/test";
import { test as withViews } from "mcp-viewlab/playwright";
import { answerSignIn, CI_CLIENT, protect } from "./servers/protected.js";
import { withSessions } from "./servers/sessions.js";
import { createServerV1, createServerV2 } from "./servers/specimen.js";
import { button, downloadBy, expectInView, linkTo, phase, test as playground } from "./support/playground";
import { check, finished, start, viewlab } from "./support/viewlab";

const ONE_RULE = ["--rule", "result/renders"];
/** The playground streams arguments slowly enough to watch, which these tests need not wait for. */
const NO_ARGUMENTS = {};

const test = playground.extend({
  signIns: [
    // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's dependencies from this pattern.
    async ({}, use, testInfo) => {
      process.env.VIEWLAB_SIGN_IN_DIR = testInfo.outputPath("sign-ins");
      await use();
      delete process.env.VIEWLAB_SIGN_IN_DIR;
    },
    { auto: true },
  ],
  guarded: ({ listen, server }, use) =>
    use((options) => {
      const path = server({});
      return protect(listen, toNodeHandler(createMcpHandler(() => createServerV2(path))), options);
    }),
});

async function login(...args) {
  const child = start("login", ...args);
  const [address] = /http\S+/.exec((await once(child.stdout, "data"))[0]);
  const ended = finished(child);
  await fetch(await answerSignIn(address));
  return ended;
}

async function answerInWindow(page, choice) {
  const [popup] = await Promise.all([page.context().waitForEvent("page"), button(page, "Sign in").click()]);
  await button(popup, choice).click({ noWaitAfter: true });
}

function expectNoToken(text, { tokens }) {
  expect(tokens.length).toBeGreaterThan(0);
  for (const secret of [...tokens, CI_CLIENT.clientSecret]) expect(text).not.toContain(secret);
}

async function exportedTrace(page) {
  await button(page, "Share").click();
  return (await downloadBy(page, () => button(page, "Export Trace").click())).text;
}

test("login lets a check in, also once its token has expired, until logout", async ({ guarded }) => {
  const mcp = await guarded();
  const signedIn = await login(mcp.url);
  expect([signedIn.stdout, signedIn.code]).toEqual([expect.stringContaining(`signed in to ${mcp.url}.`), 0]);

  mcp.expireTokens();
  const { rulesThat, stdout, stderr } = await check(...ONE_RULE, mcp.url);
  expect(rulesThat("pass")).toEqual(["result/renders"]);
  expect(mcp.grants).toEqual(["authorization_code", "refresh_token"]);
  expectNoToken(signedIn.stdout + stdout + stderr, mcp);

  expect((await viewlab("logout", mcp.url)).stdout).toBe(`You are signed out of ${mcp.url}.\n`);
  const refused = await check(...ONE_RULE, mcp.url);
  expect(refused.stderr).toContain(`It got no credentials.\nRun "viewlab login ${mcp.url}"`);
  expect(refused.code).toBe(2);
});

test("login takes a client that was registered by hand, and says when it needs one", async ({
  guarded,
  listen,
}) => {
  const own = {
    client_id: "own",
    application_type: "native",
    token_endpoint_auth_method: "none",
    redirect_uris: ["http://127.0.0.1/callback"],
  };
  const mcp = await guarded({ registers: false, clients: [own] });
  const plain = await listen((_request, response) => response.writeHead(401).end());
  const [needsClient, hasNoOAuth, signedIn] = await Promise.all([
    viewlab("login", mcp.url),
    viewlab("login", plain),
    login(mcp.url, "--client-id", "own"),
  ]);
  expect(needsClient.stderr).toContain("give --client-id and --port");
  expect(hasNoOAuth.stderr).toContain("The server does not offer OAuth");
  expect([needsClient.code, hasNoOAuth.code, signedIn.code]).toEqual([2, 2, 0]);
});

test("a config's client gets a check in", async ({ guarded, write }) => {
  const mcp = await guarded();
  const config = write(
    "config.json",
    JSON.stringify({ targets: { app: { url: mcp.url, auth: CI_CLIENT } } }),
  );
  const { rulesThat, stdout, stderr } = await check(...ONE_RULE, "--config", config);
  expect(rulesThat("pass")).toEqual(["result/renders"]);
  expectNoToken(stdout + stderr, mcp);
});

mergeTests(test, withViews)(
  "a client gets the fixture in, and a lost session is renewed",
  async ({ mountView, listen, server }) => {
    const sessions = withSessions(() => createServerV1(server({})));
    const mcp = await protect(listen, sessions.handle);
    const view = await mountView({ target: { url: mcp.url, auth: CI_CLIENT }, paused: true });
    sessions.forget();
    mcp.expireTokens();
    await view.finish();
    await expect(view.frame.getByRole("status")).toHaveText("Done.");
    expect(sessions.begun).toBe(2);
    expectNoToken(JSON.stringify(await view.trace()), mcp);
  },
);

test("the static site signs in, renews its token and session, and stores neither", async ({
  page,
  site,
  listen,
  server,
}) => {
  const sessions = withSessions(() => createServerV1(server({})));
  const mcp = await protect(listen, sessions.handle);
  await page.goto(
    linkTo(site, { source: { kind: "url", url: mcp.url }, choices: { arguments: NO_ARGUMENTS } }),
  );
  await button(page, "Connect").click();
  await expect(page.getByRole("dialog")).toContainText("HTTP 401. It got no credentials.");
  await answerInWindow(page, "Deny");
  await expect(page.getByRole("alert")).toContainText("access_denied: <b>No</b> thanks");
  await answerInWindow(page, "Allow");
  await phase(page).getByText("Done").waitFor();

  sessions.forget();
  mcp.expireTokens();
  await button(page, "Replay").click();
  await expect.poll(() => sessions.begun).toBe(2);
  await phase(page).getByText("Done").waitFor();
  expect(mcp.grants).toEqual(["authorization_code", "refresh_token"]);
  const stored = JSON.stringify(await page.context().storageState({ indexedDB: true }));
  expectNoToken(stored + (await exportedTrace(page)), mcp);
});

test("under viewlab open the command signs in when a call needs it, and the page gets no token", async ({
  page,
  served,
  guarded,
}) => {
  const mcp = await guarded({ lets: ({ headers }) => headers["mcp-method"] !== "tools/call" });
  const seen = [];
  page.on("response", async (response) =>
    seen.push(response.headers(), await response.text().catch(() => "")),
  );
  await page.goto(await served(mcp.url, "--args", JSON.stringify(NO_ARGUMENTS)));
  await expect(page.getByRole("dialog")).toContainText("It got no credentials. Afterwards, replay the call.");
  await answerInWindow(page, "Allow");
  await expect(page.getByRole("dialog")).toBeHidden();
  await button(page, "Replay").click();
  await expectInView(page, "Done.");
  expectNoToken(JSON.stringify(seen), mcp);
  expect(JSON.stringify(seen)).not.toContain(new URL(mcp.url).host);
  expect((await viewlab("logout", mcp.url)).stdout).toContain("You are signed out");
});
