// Runs in a courier: see `courier.ts`.
import type { Connection, NetworkEvent, ViewRequest } from "../../probe/network/connection";
import { Inbox } from "../../probe/network/inbox";

export function connectForReal(request: ViewRequest): Connection {
  return request.protocols ? openSocket(request) : send(request);
}

function send({ method, url, headers, body, init }: ViewRequest): Connection {
  const aborter = new AbortController();
  let reader: ReadableStreamDefaultReader<Uint8Array<ArrayBuffer>> | undefined;
  let answer: Promise<Response> | undefined = fetch(url, {
    ...init,
    method,
    headers,
    body: body.length > 0 ? body : undefined,
    signal: aborter.signal,
  });

  async function next(): Promise<NetworkEvent> {
    if (!answer) {
      const data = (await reader?.read())?.value;
      return data ? { type: "data", data } : { type: "close" };
    }
    const response = await answer;
    const { status, statusText, url, type, redirected } = response;
    [answer, reader] = [undefined, response.body?.getReader()];
    return {
      type: "response",
      head: { status, statusText, url, type, redirected, headers: [...response.headers] },
    };
  }
  return { next: () => next().catch(() => ({ type: "failure" })), send() {}, close: () => aborter.abort() };
}

function openSocket({ url, protocols }: ViewRequest): Connection {
  const inbox = new Inbox();
  const socket = Object.assign(new WebSocket(url, protocols), { binaryType: "arraybuffer" });
  socket.onopen = () => inbox.put({ type: "open", protocol: socket.protocol });
  socket.onmessage = ({ data }) =>
    inbox.put({ type: "data", data: typeof data === "string" ? data : new Uint8Array(data) });
  socket.onerror = () => inbox.put({ type: "failure" });
  socket.onclose = ({ code, reason }) => inbox.put({ type: "close", code, reason });
  return { next: () => inbox.next(), send: (data) => socket.send(data), close: () => socket.close() };
}
