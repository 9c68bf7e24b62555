import { once } from "node:events";
import { createServer, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { finished } from "node:stream/promises";
import { beginSignIn, type PendingSignIn, type SignInRequest } from "../oauth/sign-in";
import { messageOf } from "../values/error-message";

const CALLBACK_PATH = "/callback";
const LIMIT_MINUTES = 10;

interface LoopbackRequest extends Omit<SignInRequest, "redirectUrl"> {
  /** The port to listen on. By default, any free one. */
  port?: number;
  signal: AbortSignal;
  /** Sends the user to the sign-in page at this address. */
  visit(address: URL): void | Promise<void>;
}

/** Signs in through the user's browser, which comes back to a listener on loopback. */
export async function signInOnLoopback({
  port = 0,
  signal,
  visit,
  ...request
}: LoopbackRequest): Promise<void> {
  const listener = createServer();
  await once(listener.listen(port, "127.0.0.1"), "listening");
  const origin = `http://127.0.0.1:${(listener.address() as AddressInfo).port}`;
  let timer: NodeJS.Timeout | undefined;

  function answerTo(pending: PendingSignIn): Promise<[URLSearchParams, ServerResponse]> {
    return new Promise((resolve, reject) => {
      let waiting = true;
      listener.on("request", ({ url = "" }, response) => {
        const query = new URLSearchParams(url.slice(CALLBACK_PATH.length));
        if (!waiting || !url.startsWith(`${CALLBACK_PATH}?`) || !pending.isAnsweredBy(query))
          return void replyWithText(response, 400, "This is not the sign-in that Viewlab is waiting for.");
        waiting = false;
        resolve([query, response]);
      });
      signal.addEventListener("abort", () => reject(signal.reason));
      const late = new Error(`Nobody signed in within ${LIMIT_MINUTES} minutes.`);
      timer = setTimeout(reject, LIMIT_MINUTES * 60_000, late);
    });
  }

  try {
    const pending = await beginSignIn({ ...request, redirectUrl: origin + CALLBACK_PATH });
    signal.throwIfAborted();
    const [[query, response]] = await Promise.all([answerTo(pending), visit(pending.address)]);
    try {
      await pending.finish(query);
    } catch (error) {
      await replyWithText(response, 400, messageOf(error));
      throw error;
    }
    await replyWithText(response, 200, "You are signed in to Viewlab, and can close this page.");
  } finally {
    clearTimeout(timer);
    listener.close().closeAllConnections();
  }
}

/** Replies in plain text, never HTML, since part of the text may come from a server. */
export function replyWithText(response: ServerResponse, status: number, text: string): Promise<void> {
  response.writeHead(status, {
    "content-type": "text/plain; charset=utf-8",
    "x-content-type-options": "nosniff",
    "cache-control": "no-store",
  });
  return finished(response.end(text)).catch(() => {});
}
