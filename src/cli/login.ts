import { extractWWWAuthenticateParams } from "@modelcontextprotocol/client";
import { Command } from "commander";
import openInBrowser from "open";
import { signInOnLoopback } from "../driver/loopback-sign-in";
import { describeFailure, fetchFn, type Challenge } from "../oauth/authorization-server";
import { ClientNeededError } from "../oauth/sign-in";
import { escapeForTerminal } from "../report/terminal";
import { SignInFile } from "../setup/sign-in-file";
import { parseUrl } from "../setup/sources";
import { dig } from "../values/json";
import { interruption, print } from "./output";
import { parsePort } from "./numbers";

interface LoginOptions {
  clientId?: string;
  scope?: string;
  port?: number;
}

const URL_HELP = "the server's address, as you give it to check and open";

export const loginCommand = new Command("login")
  .description("sign in to an HTTP server with OAuth")
  .argument("<url>", URL_HELP)
  .option("--scope <scopes>", "ask for these scopes (default: what the server asks for)")
  .option(
    "--client-id <id>",
    "use a client that you registered; its secret, if any, is VIEWLAB_CLIENT_SECRET",
  )
  .option("--port <number>", "come back to http://127.0.0.1:PORT/callback (default: any free one)", parsePort)
  .action(login);

export const logoutCommand = new Command("logout")
  .description("delete the tokens that login keeps for a server")
  .argument("<url>", URL_HELP)
  .action(async (address: string) => {
    const server = parseUrl(address);
    const removed = await new SignInFile(server).remove();
    await print(`You ${removed ? "are signed out of" : "were not signed in to"} ${nameOf(server)}.\n`);
  });

async function login(address: string, { clientId, scope, port }: LoginOptions): Promise<void> {
  const server = parseUrl(address);
  const store = new SignInFile(server);
  const secret = process.env.VIEWLAB_CLIENT_SECRET || undefined;
  await signInOnLoopback({
    server,
    store,
    challenge: await challengeOf(server),
    client: clientId ? { id: clientId, secret } : undefined,
    scope,
    port,
    signal: interruption(),
    async visit({ href }) {
      await print(`Sign in at ${href}\n`);
      // A failure is ignored, since the address has been printed and the machine may have no desktop.
      if (process.stdout.isTTY) await openInBrowser(href).catch(() => {});
    },
  }).catch((error) => {
    if (dig(error, "code") === "EADDRINUSE")
      throw new Error(`Port ${port}: Another program is listening there.`);
    if (!(error instanceof ClientNeededError)) throw error;
    throw new Error(
      `${error.message} Register one with the redirect address http://127.0.0.1:${port || "PORT"}/callback, and give --client-id and --port.`,
    );
  });
  await print(
    escapeForTerminal(`You are signed in to ${nameOf(server)}. The tokens are in ${store.path}.\n`),
  );
}

/**
 * Asks the server for its OAuth challenge. One that allows anonymous access gives none, but may still offer
 * OAuth for some of its tools.
 */
async function challengeOf(server: URL): Promise<Challenge> {
  const response = await fetchFn(server, {
    method: "POST",
    headers: { accept: "application/json, text/event-stream", "content-type": "application/json" },
    body: JSON.stringify({ jsonrpc: "2.0", id: 0, method: "ping" }),
  }).catch((error) => {
    throw new Error(`The server at ${server.origin} cannot be reached: ${describeFailure(error)}`);
  });
  await response.body?.cancel();
  return extractWWWAuthenticateParams(response);
}

/** Without the query, which may be a key. */
function nameOf({ origin, pathname }: URL): string {
  return origin + pathname;
}
