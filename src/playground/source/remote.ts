import { toHex } from "@exodus/bytes/hex.js";
import { StreamableHTTPClientTransport } from "@modelcontextprotocol/client";
import type { Server } from "../../host/server";
import { oldSseAdvice, speaksOldSse, withoutQuery, wrongPathAdvice } from "../../host/wrong-address";
import type { Challenge } from "../../oauth/authorization-server";
import { Refusal, sendAuthorized } from "../../oauth/credentials";
import { memoryStore, signedIn } from "../../oauth/signed-in";
import { isLoopback } from "../../profiles/csp";
import { isLocal } from "../../profiles/local-addresses";
import { shellWord } from "../../report/shell";
import { messageOf } from "../../values/error-message";
import { excerpt } from "../../values/excerpt";
import { Secrets } from "../../values/secrets";
import { connectSigningIn } from "./sign-in";
import { routeInPage } from "./sign-in-route";

/** A server that the page connects to directly, without the relay. The headers are never stored. */
export interface Remote {
  url: string;
  headers: [string, string][];
}

export interface ReachedServer {
  server: Server;
  /** The secrets of a server that the page connects to directly. Its OAuth tokens are added to them. */
  secrets?: Secrets;
  /** Call this after a request has failed. It returns the cause if the server has been lost. */
  whyLost(): Promise<string | undefined>;
}

export function parseRemote(address: string, headerLines: string): Remote {
  const url = address.trim();
  if (!/^https?:\/\//i.test(url) || !URL.canParse(url))
    throw new Error("Give the server's whole address, such as http://localhost:3000/mcp.");
  if (new URL(url).username || new URL(url).password)
    throw new Error("Give credentials as a header, not in the address.");
  try {
    const lines = headerLines.split("\n").filter((line) => line.trim());
    const pairs = lines.map((line) => /^\s*([^:]+):(.*)$/s.exec(line)?.slice(1) as [string, string]);
    return { url, headers: [...new Headers(pairs)] };
  } catch {
    // The browser's own message would repeat the value, which may be a key.
    throw new Error("Write each header as Name: value, on a line of its own.");
  }
}

export async function connectRemote(remote: Remote): Promise<ReachedServer> {
  const url = new URL(remote.url);
  const own = new Headers(remote.headers);
  const secrets = new Secrets().addAddress(url).addHeaders(own);
  // A sign-in belongs to this connection, so nothing else that the page opens can use it.
  const store = own.has("authorization") ? undefined : memoryStore();
  const credentials = store && signedIn(store);
  let challenge: Challenge = {};
  /** The status of the last POST, if it failed. Zero means that the browser let no response through. */
  let status: number | undefined;

  const watchedFetch: typeof fetch = async (input, init) => {
    const send = (headers: Headers): Promise<Response> => {
      // Redirects are refused when there are headers, which a redirect could carry to another origin.
      const redirect = [...headers].length > 0 ? "error" : "follow";
      for (const [name, value] of new Headers(init?.headers)) headers.set(name, value);
      return fetch(input, { ...init, headers, redirect, credentials: "omit" });
    };
    const answer = await sendAuthorized(send, own, secrets, credentials).catch((error) => {
      // Only POSTs count, because the notification stream may break harmlessly. An aborted POST is a cancelled call.
      if (init?.method === "POST" && !init.signal?.aborted) status = 0;
      throw error;
    });
    if (init?.method === "POST") status = answer.status < 300 ? undefined : answer.status;
    if (!(answer instanceof Refusal)) return answer;
    if (init?.method === "POST") challenge = answer.challenge;
    return new Response(answer.text, { status: answer.status });
  };
  try {
    const server = await connectSigningIn(
      {
        kind: "http",
        facts: {
          urlHash: isLoopback(remote.url) ? undefined : await sha256(remote.url),
          remote: !isLocal(remote.url),
        },
        open: () => new StreamableHTTPClientTransport(url, { fetch: watchedFetch }),
      },
      store && routeInPage(url, store, () => challenge),
    );
    const whyLost = async (): Promise<string | undefined> =>
      status === 0 ? `The server at ${url.origin} no longer answers. Is it still running?` : undefined;
    return { server, secrets, whyLost };
  } catch (error) {
    const refused = status;
    if ([400, 404, 405].includes(refused ?? 0) && (await speaksOldSse((init) => watchedFetch(url, init))))
      throw new Error(`The server answered HTTP ${refused}. ${oldSseAdvice(withoutQuery(url))}`, {
        cause: error,
      });
    throw await explain(remote, refused, error);
  }
}

async function explain({ url, headers }: Remote, status: number | undefined, error: unknown): Promise<Error> {
  const { origin, pathname } = new URL(url);
  const headerOptions = headers.map(([name]) => ` --header ${shellWord(`${name}: …`)}`).join("");
  const orCommand = (text: string): Error =>
    Object.assign(new Error(`${text} This command connects without the browser's restrictions:`), {
      command: `viewlab open ${shellWord(origin + pathname)}${headerOptions}`,
    });

  const hasToken = headers.some(([name]) => name === "authorization");
  if (status === 401 || status === 403) {
    const refusal = hasToken
      ? new Error(
          `${messageOf(error)} The token may be wrong, expired or for another server. Most servers want "Authorization: Bearer" before it.`,
        )
      : orCommand(
          `${messageOf(error)} Give the header that it wants, such as "Authorization: Bearer …". It may also refuse pages from ${location.origin}.`,
        );
    return Object.assign(refusal, { wantsCredentials: true });
  }
  if (status === 404 || status === 405)
    return new Error(`The server answered HTTP ${status}. ${wrongPathAdvice(pathname)}`);
  if (status === 400)
    return orCommand(
      "The server answered HTTP 400. If it uses sessions, it must list Mcp-Session-Id in Access-Control-Expose-Headers.",
    );
  if (status !== 0)
    return new Error(`${origin} did not answer as an MCP server: ${excerpt(messageOf(error), 300)}`);
  // Browsers hide why a request failed. A no-cors request needs no permission, so it shows whether the server is up.
  const reachable = await fetch(url, { method: "HEAD", mode: "no-cors", credentials: "omit" }).catch(
    () => undefined,
  );
  return orCommand(
    reachable
      ? `${origin} is there, but does not let this page read its answers (CORS), or redirects. It would have to allow the origin ${location.origin} and MCP's headers.${hasToken ? " Some servers leave those out when they refuse a token, so check yours too." : ""}`
      : `Nothing answers at ${origin}, or the browser does not let this page reach it. Is the server running?`,
  );
}

async function sha256(text: string): Promise<string> {
  const digest = await crypto.subtle.digest("SHA-256", new TextEncoder().encode(text));
  return toHex(new Uint8Array(digest));
}
