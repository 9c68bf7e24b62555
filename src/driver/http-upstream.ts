import type { IncomingMessage, ServerResponse } from "node:http";
import { buffer } from "node:stream/consumers";
import { pipeline } from "node:stream/promises";
import { LimitError } from "../recording/limits";
import { messageOf } from "../values/error-message";
import { dig } from "../values/json";
import { limited } from "./limited";
import type { Upstream } from "./upstream";

/** Only the protocol's own headers cross the relay: no cookies, and no Origin for the server to refuse. */
const PROTOCOL_HEADER = /^(accept|content-type|last-event-id|mcp-.*)$/;

function endsEvent(chunk: Uint8Array): boolean {
  const bytes = Buffer.from(chunk.buffer, chunk.byteOffset, chunk.byteLength);
  return bytes.includes("\n\n") || bytes.includes("\n\r\n");
}

/** Passes the page's requests on to the one URL that the user named, adding the user's headers. */
export class HttpUpstream implements Upstream {
  readonly routes = {
    requests: {
      http: (request: IncomingMessage, response: ServerResponse) => void this.#relay(request, response),
    },
  };
  onLost?: (cause: string) => void;
  readonly #url: URL;
  readonly #headers: Headers;
  #lastRefusal = "";

  constructor(url: URL, headers: Headers) {
    this.#url = url;
    this.#headers = headers;
  }

  diagnostics(): string {
    return this.#lastRefusal;
  }

  async close(): Promise<void> {}

  async #relay(request: IncomingMessage, response: ServerResponse): Promise<void> {
    const abandoned = new AbortController();
    response.on("close", () => abandoned.abort());
    const headers = new Headers(this.#headers);
    for (const [name, value] of Object.entries(request.headers)) {
      if (PROTOCOL_HEADER.test(name)) headers.set(name, String(value));
    }
    try {
      const body = request.method === "POST" ? new Blob([await buffer(request)]) : undefined;
      const answer = await this.#fetch(this.#url, {
        method: request.method,
        headers,
        body,
        signal: abandoned.signal,
      });
      if (body) this.#lastRefusal = this.#explain(answer);
      response.writeHead(
        answer.status,
        Object.fromEntries([...answer.headers].filter(([name]) => PROTOCOL_HEADER.test(name))),
      );
      response.flushHeaders();
      const streams = answer.headers.get("content-type")?.startsWith("text/event-stream");
      await pipeline(
        limited("a server's message", answer.body ?? [], streams ? endsEvent : undefined),
        response,
      );
    } catch (error) {
      // The stream of notifications, a GET, may break without harm.
      if (request.method === "POST" && !abandoned.signal.aborted)
        this.onLost?.(this.#whyLost(error, response));
      response.destroy();
    }
  }

  #whyLost(error: unknown, { headersSent }: ServerResponse): string {
    const server = `The server at ${this.#url.origin}`;
    if (error instanceof LimitError) return `${server} sent too much. ${error.message}`;
    const cause = dig(error, "cause");
    const what = headersSent ? "broke off its answer" : "cannot be reached";
    return `${server} ${what}: ${messageOf(cause ?? error) || dig(cause, "code")}.`;
  }

  /** Follows a redirect within the origin, such as /mcp to /mcp/. To another it would carry the user's headers. */
  async #fetch(url: URL, init: RequestInit): Promise<Response> {
    const answer = await fetch(url, { ...init, redirect: "manual" });
    const next = new URL(answer.headers.get("location") ?? "", url);
    const follows = [307, 308].includes(answer.status) && next.origin === url.origin && url === this.#url;
    return follows ? this.#fetch(next, init) : answer;
  }

  #explain({ ok, status, headers }: Response): string {
    if (ok) return "";
    const answered = `The server answered HTTP ${status}.`;
    if (status === 401 || status === 403)
      return `${answered} Give it credentials with --header 'Authorization: Bearer …'.`;
    if (headers.has("location"))
      return `${answered} It redirects to ${headers.get("location")?.split("?")[0]}; name that URL instead.`;
    return [404, 405].includes(status)
      ? `${answered} Is ${this.#url.pathname} its Streamable HTTP path? Most use /mcp.`
      : answered;
  }
}
