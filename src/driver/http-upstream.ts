import type { IncomingMessage, ServerResponse } from "node:http";
import { buffer } from "node:stream/consumers";
import { pipeline } from "node:stream/promises";
import { oldSseAdvice, speaksOldSse, withoutQuery, wrongPathAdvice } from "../host/wrong-address";
import { Refusal, sendAuthorized, type Credentials } from "../oauth/credentials";
import { signedIn, type SignInStore } from "../oauth/signed-in";
import { LimitError } from "../recording/limits";
import { shellWord } from "../report/shell";
import { messageOf } from "../values/error-message";
import { dig } from "../values/json";
import type { Secrets } from "../values/secrets";
import { limited } from "./limited";
import { replyWithText } from "./loopback-sign-in";
import { RelayedSignIn } from "./relayed-sign-in";
import type { Upstream } from "./upstream";

/** Only the protocol's own headers cross the relay: no cookies, and no Origin for the server to refuse. */
const PROTOCOL_HEADER = /^(accept|content-type|last-event-id|mcp-.*)$/;

function endsEvent(chunk: Uint8Array): boolean {
  const bytes = Buffer.from(chunk.buffer, chunk.byteOffset, chunk.byteLength);
  return bytes.includes("\n\n") || bytes.includes("\n\r\n");
}

/** The possible sources of tokens: client credentials from the config, or the user's sign-in. */
interface Tokens {
  client?: Credentials;
  signIn?: SignInStore;
}

/** Passes the page's requests on to the one URL that the user named, adding the user's headers and token. */
export class HttpUpstream implements Upstream {
  readonly routes: Upstream["routes"];
  onLost?: Upstream["onLost"];
  onHeard?: () => void;
  readonly #url: URL;
  readonly #headers: Headers;
  readonly #secrets: Secrets;
  readonly #credentials?: Credentials;
  readonly #signIn?: RelayedSignIn;
  #lastRefusal = "";

  constructor(url: URL, headers: Headers, secrets: Secrets, { client, signIn: store }: Tokens = {}) {
    this.#url = url;
    this.#headers = headers;
    this.#secrets = secrets;
    this.#credentials = client ?? (store && signedIn(store));
    const signIn = (this.#signIn = store && new RelayedSignIn(url, store));
    this.routes = {
      requests: {
        http: (request, response) => void this.#relay(request, response),
        signin: signIn && ((request, response) => void signIn.handle(request, response)),
      },
    };
  }

  diagnostics(): string {
    return this.#lastRefusal;
  }

  async close(): Promise<void> {}

  async #relay(request: IncomingMessage, response: ServerResponse): Promise<void> {
    const abandoned = new AbortController();
    response.on("close", () => abandoned.abort());
    try {
      const body = request.method === "POST" ? new Blob([await buffer(request)]) : undefined;
      const send = (headers: Headers): Promise<Response> => {
        for (const [name, value] of Object.entries(request.headers)) {
          if (PROTOCOL_HEADER.test(name)) headers.set(name, String(value));
        }
        return this.#fetch(this.#url, { method: request.method, headers, body, signal: abandoned.signal });
      };
      const answer = await sendAuthorized(send, this.#headers, this.#secrets, this.#credentials);
      if (answer instanceof Refusal) {
        if (body) this.#noteRefusal(answer);
        // The page must not learn the server's address.
        return await replyWithText(response, answer.status, answer.text + this.#adviceOn(answer, "URL"));
      }
      if (body) this.#lastRefusal = await this.#explain(answer, request, body);
      response.writeHead(
        answer.status,
        Object.fromEntries([...answer.headers].filter(([name]) => PROTOCOL_HEADER.test(name))),
      );
      response.flushHeaders();
      this.onHeard?.();
      const streams = answer.headers.get("content-type")?.startsWith("text/event-stream");
      await pipeline(
        limited("a server's message", answer.body ?? [], streams ? endsEvent : undefined),
        response,
      );
    } catch (error) {
      // A stream of notifications, which is a GET or a subscription, may break without harm.
      const subscribes = request.headers["mcp-method"] === "subscriptions/listen";
      if (request.method === "POST" && !subscribes && !abandoned.signal.aborted)
        this.onLost?.(...this.#whyLost(error, response));
      response.destroy();
    }
  }

  /**
   * Describes the failure twice: with the server's address for the user, and without it for the page. The
   * page gets only a system error's code, since the error's message holds the address too.
   */
  #whyLost(error: unknown, { headersSent }: ServerResponse): [cause: string, forPage: string] {
    const server = `The server at ${this.#url.origin}`;
    if (error instanceof LimitError)
      return [`${server} sent too much. ${error.message}`, `The server sent too much. ${error.message}`];
    const cause = dig(error, "cause");
    const code = dig(cause, "code");
    const what = headersSent ? "broke off its answer" : "cannot be reached";
    return [
      `${server} ${what}: ${messageOf(cause ?? error) || code}.`,
      `The server ${what}${code ? ` (${code})` : ""}. Is it running?`,
    ];
  }

  /**
   * Follows one redirect within the origin, such as /mcp to /mcp/. Another origin must not get the user's
   * headers.
   */
  async #fetch(url: URL, init: RequestInit): Promise<Response> {
    const answer = await fetch(url, { ...init, redirect: "manual" });
    const next = new URL(answer.headers.get("location") ?? "", url);
    const follows = [307, 308].includes(answer.status) && next.origin === url.origin && url === this.#url;
    return follows ? this.#fetch(next, init) : answer;
  }

  #noteRefusal(refusal: Refusal): void {
    const address = shellWord(withoutQuery(this.#url));
    this.#lastRefusal = refusal.text + this.#adviceOn(refusal, address);
    if (this.#signIn) this.#signIn.challenge = refusal.challenge;
  }

  /**
   * No advice is added if a header or a configured client is used, since the refusal then says what to
   * change.
   */
  #adviceOn({ challenge: { error, scope } }: Refusal, address: string): string {
    if (!this.#signIn) return "";
    return error === "insufficient_scope" && scope
      ? `\nRun: viewlab login ${address} --scope ${shellWord(scope)}`
      : `\nRun "viewlab login ${address}", or give --header 'Authorization: Bearer …'.`;
  }

  async #explain({ ok, status, headers }: Response, request: IncomingMessage, body: Blob): Promise<string> {
    if (ok) return "";
    const answered = `The server answered HTTP ${status}.`;
    if (status === 404 && request.headers["mcp-session-id"])
      return `${answered} It does not know the session that it began.`;
    if (headers.has("location"))
      return `${answered} It redirects to ${headers.get("location")?.split("?")[0]}; name that URL instead.`;
    // After a refused `server/discover` the client still tries `initialize`. Test for SSE only once that
    // fails too.
    const isLastTry = [400, 404, 405].includes(status) && /"method":"initialize"/.test(await body.text());
    if (isLastTry && (await speaksOldSse((init) => this.#get(init))))
      return `${answered} ${oldSseAdvice(withoutQuery(this.#url))}`;
    return [404, 405].includes(status) ? `${answered} ${wrongPathAdvice(this.#url.pathname)}` : answered;
  }

  async #get(init: RequestInit): Promise<Response> {
    const send = (headers: Headers): Promise<Response> =>
      this.#fetch(this.#url, { ...init, headers: [...headers, ...new Headers(init.headers)] });
    const answer = await sendAuthorized(send, this.#headers, this.#secrets, this.#credentials);
    return answer instanceof Refusal ? Response.error() : answer;
  }
}
