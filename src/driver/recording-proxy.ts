import { once } from "node:events";
import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { buffer } from "node:stream/consumers";
import { pipeline } from "node:stream/promises";
import { legacyHookDecode } from "@exodus/bytes/encoding-browser.js";
import { isLoopback } from "../profiles/csp";
import { BYTE_LIMITS, LimitError, refuseOversized } from "../recording/limits";
import { recordingOfBody, type TimedBody } from "../recording/live/overheard";
import { describeRefusal, shareableError } from "../recording/provider-error";
import type { Recording } from "../recording/recording";
import { messageOf } from "../values/error-message";
import { dig, stringAt } from "../values/json";
import { Secrets } from "../values/secrets";
import { limited } from "./limited";

/** These headers apply to a single connection, and `fetch` sets its own. */
const HOP_HEADER =
  /^(host|connection|keep-alive|proxy-.*|te|trailer|transfer-encoding|upgrade|expect|content-length|accept-encoding)$/;

export interface ProxyListener {
  onRecording(recording: Recording): Promise<void>;
  onProblem(message: string): void;
}

export interface RecordingProxy {
  baseUrl: string;
  /** Ends the responses in flight, and resolves once their recordings have been passed to the listener. */
  close(): Promise<void>;
}

/** Passes requests on to one upstream, and its responses back as they come, while listening for tool calls. */
export async function startRecordingProxy(
  upstream: URL,
  port: number,
  listener: ProxyListener,
): Promise<RecordingProxy> {
  const server = createServer();
  await once(server.listen(port, "127.0.0.1"), "listening");
  const hosts = ["127.0.0.1", "localhost"].map((name) => `${name}:${(server.address() as AddressInfo).port}`);
  const basePath = upstream.pathname.replace(/\/+$/, "");
  const inFlight = new Set<Promise<void>>();

  server.on("request", (request, response) => {
    const { url: path = "", headers } = request;
    // The Host check stops DNS rebinding, and the path check keeps a request from naming another origin.
    if (!hosts.includes(headers.host ?? "") || !path.startsWith("/") || isFromAnotherSite(request))
      return void response.writeHead(403).end();
    const url = new URL(upstream.origin + (path.startsWith(`${basePath}/`) ? "" : basePath) + path);
    const secrets = secretsIn(request, url);
    const exchange = relay(url, request, response)
      .then((body) => body && recordingOfBody(body, secrets))
      .then((recording) => recording && listener.onRecording(recording))
      .catch((error: unknown) => listener.onProblem(shareableError(messageOf(error), secrets)))
      .finally(() => inFlight.delete(exchange));
    inFlight.add(exchange);
  });

  return {
    baseUrl: `http://${hosts[0]}${basePath}`,
    async close() {
      server.close().closeAllConnections();
      await Promise.all(inFlight);
    },
  };
}

/**
 * Other sites are refused, since the upstream may trust requests from this machine. A page on loopback is
 * taken to be the user's own app. Images and links send no Origin, so for them `Sec-Fetch-Site` decides.
 */
function isFromAnotherSite({ headers: { origin, "sec-fetch-site": site } }: IncomingMessage): boolean {
  return origin === undefined ? site === "cross-site" : !isLoopback(origin);
}

/**
 * Relays one request, and returns the response's body once the client has it. Throws if the response is an
 * error.
 */
async function relay(
  url: URL,
  request: IncomingMessage,
  response: ServerResponse,
): Promise<TimedBody | undefined> {
  const abandoned = new AbortController();
  response.on("close", () => abandoned.abort());
  let answer: Response;
  try {
    answer = await forward(url, request, abandoned.signal);
  } catch (error) {
    if (abandoned.signal.aborted) return undefined;
    const cause = dig(error, "cause") ?? error;
    const message =
      error instanceof LimitError
        ? error.message
        : `${url.origin} cannot be reached: ${messageOf(cause) || stringAt(cause, "code")}.`;
    // Provider SDKs read an error's text from this shape.
    response
      .writeHead(502, { "content-type": "application/json" })
      .end(JSON.stringify({ error: { message } }));
    throw new Error(message, { cause: error });
  }
  // `fetch` has undone any compression.
  const headers = [...answer.headers].filter(
    ([name]) => !HOP_HEADER.test(name) && name !== "content-encoding",
  );
  response.writeHead(answer.status, headers.flat()).flushHeaders();
  const body = await passBack(answer, response, abandoned.signal);
  if (answer.ok) return body;
  throw new Error(`${url.origin} answered ${describeRefusal(answer.status, legacyHookDecode(body.bytes))}`);
}

async function forward(url: URL, request: IncomingMessage, signal: AbortSignal): Promise<Response> {
  const headers = Object.entries(request.headers)
    .filter(([name]) => !HOP_HEADER.test(name))
    .map(([name, value]): [string, string] => [name, String(value)]);
  const sent = await buffer(limited("a request to a model", request));
  const body = sent.length > 0 ? new Blob([sent]) : undefined;
  // Compression would hold events back, and a followed redirect would carry the key elsewhere.
  headers.push(["accept-encoding", "identity"]);
  return fetch(url, { method: request.method, headers, body, signal, redirect: "manual" });
}

async function passBack(
  answer: Response,
  response: ServerResponse,
  abandoned: AbortSignal,
): Promise<TimedBody> {
  const parts: Uint8Array[] = [];
  const arrivals: TimedBody["arrivals"] = [];
  let interruption: string | undefined;
  let total = 0;
  async function* overhear(): AsyncGenerator<Uint8Array> {
    try {
      for await (const part of answer.body ?? []) {
        if ((total += part.length) <= BYTE_LIMITS["a stream file"]) {
          parts.push(part);
          arrivals.push({ length: part.length, atMs: performance.now() });
        }
        yield part;
      }
    } catch (error) {
      if (!abandoned.aborted) interruption = "The connection dropped.";
      throw error;
    }
  }
  // A failure destroys the response, so the client also sees a dropped connection.
  await pipeline(overhear, response).catch(() => {});
  refuseOversized("a stream file", total);
  return { bytes: Buffer.concat(parts), arrivals, interruption };
}

/** An SDK sends many headers of its own, so only those that are named like secrets count. */
function secretsIn({ headers }: IncomingMessage, url: URL): Secrets {
  return new Secrets().addVariables(process.env).addVariables(headers).addVariables({ url: url.href });
}
