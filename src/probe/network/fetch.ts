import { getterOf } from "../built-ins";
import type { PendingWork } from "../pending-work";
import type { Connect, Connection, ResponseHead } from "./connection";

/**
 * How long reading a body counts as pending work. After that it is taken for a stream, which may never end.
 */
export const STREAM_PATIENCE_MS = 250;
const WITHOUT_BODY = [101, 103, 204, 205, 304];

// Saved before the frozen clock replaces `performance.now`.
const realNow = performance.now.bind(performance);
const [methodOf, urlOf] = [getterOf(Request.prototype, "method"), getterOf(Request.prototype, "url")];

/** Does what `fetch` does, over a Connection. */
export async function fetchOver(connect: Connect, request: Request, work: PendingWork): Promise<Response> {
  const { mode, credentials, cache, redirect, integrity, signal } = request;
  const body = new Uint8Array(await work.track(request.clone().arrayBuffer()));
  signal.throwIfAborted();
  const connection = connect({
    method: methodOf(request),
    url: urlOf(request),
    headers: [...request.headers],
    body,
    init: { mode, credentials, cache, redirect, integrity },
  });
  signal.addEventListener("abort", () => connection.close());
  const aborted = new Promise<undefined>((resolve) =>
    signal.addEventListener("abort", () => resolve(undefined)),
  );
  const first = await work.track(Promise.race([aborted, connection.next()]));
  signal.throwIfAborted();
  if (first?.type !== "response") throw new TypeError("Failed to fetch");
  const empty = WITHOUT_BODY.includes(first.head.status);
  if (empty) connection.close();
  return responseOf(first.head, empty ? null : bodyOf(connection, signal, work));
}

function bodyOf(connection: Connection, signal: AbortSignal, work: PendingWork): ReadableStream {
  const deadline = realNow() + STREAM_PATIENCE_MS;
  return new ReadableStream({
    start: (controller) => signal.addEventListener("abort", () => controller.error(signal.reason)),
    async pull(controller) {
      const event = await work.track(connection.next(), deadline - realNow());
      if (event.type === "data") controller.enqueue(event.data);
      else if (event.type === "close") controller.close();
      else controller.error(new TypeError("network error"));
    },
    cancel: () => connection.close(),
  });
}

function responseOf(head: ResponseHead, body: ReadableStream | null): Response {
  const { status, statusText, headers, url = "", type = "cors", redirected = false } = head;
  // The `Response` constructor cannot set these properties, nor the status 0 of an opaque response.
  const fixed = Object.getOwnPropertyDescriptors({
    url,
    type,
    redirected,
    status,
    ok: status >= 200 && status < 300,
  });
  const patched = (response: Response): Response =>
    Object.defineProperties(response, {
      ...fixed,
      clone: { value: () => patched(Response.prototype.clone.call(response)) },
    });
  return patched(new Response(body, { status: status || 200, statusText, headers }));
}
