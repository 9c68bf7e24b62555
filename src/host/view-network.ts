// The host's end of a View's requests and sockets, from whichever of its windows and workers they come.
import {
  isDevServerSocket,
  isLast,
  type Connect,
  type Connection,
  type NetworkEvent,
  type SocketData,
  type ViewRequest,
} from "../probe/network/connection";
import { Inbox } from "../probe/network/inbox";
import { isDeclared, type Domains } from "../profiles/csp";
import type { Departure } from "../trace/departure";
import { isSafeMethod } from "../trace/tools";
import type { DevServerOptions } from "./dev-server";
import type { Gate } from "./gate";
import type { LoadFailures } from "./load-failures";
import type { Attempt, Caller } from "./permissions";
import { asText, Tape } from "./tape";
import { withoutVolatileParts } from "./writes";

interface Options extends Pick<DevServerOptions, "hotUpdates" | "onReload"> {
  domains: Domains;
  /** Whether every request is to fail. */
  refuses: boolean;
  gate: Gate;
  loads: LoadFailures;
  caller(): Caller;
  /** Makes a request for real. */
  courier: Connect;
}

const FAILURE: NetworkEvent = { type: "failure" };

/** Each request is answered by a mock, refused, answered as it was before, or sent. */
export function gatedNetwork(options: Options): Connect {
  return (request) => {
    const connecting = connect(request, options);
    return {
      next: async () => (await connecting).next(),
      send: (data) => void connecting.then((connection) => connection.send(data)),
      close: () => void connecting.then((connection) => connection.close()),
    };
  };
}

async function connect(request: ViewRequest, options: Options): Promise<Connection> {
  const { domains, refuses, gate, loads } = options;
  const { method, url, body, protocols } = request;
  const caller = options.caller();
  const declared = isDeclared(domains, "connect-src", url);
  if (isDevServerSocket(request)) {
    const errors = (loads.compileErrors ??= []);
    const { devServerSocket } = await import("./dev-server");
    // A real host would block this socket too. The app loses only its hot updates.
    if (!declared && options.hotUpdates) caller.recorder.record(noHotUpdates(url));
    return devServerSocket(request, {
      ...options,
      connect: declared && !loads.isOffline("connect-src", url) ? options.courier : undefined,
      onError: (error) => errors.push(error),
    });
  }
  if (declared && refuses) return answered([FAILURE]);
  // Only what the policy admits is mocked, or a mock would hide an undeclared origin.
  const mocked = declared && !protocols ? await gate.mockRequest(request, caller.recorder) : "unhandled";
  if (mocked !== "unhandled") return answered(mocked);
  if (!declared || loads.isOffline("connect-src", url)) {
    loads.blockedByPolicy("connect-src", url);
    return answered([FAILURE]);
  }

  const attempt = attemptOf(method, url, body);
  const permission = await gate.permit(attempt, caller);
  if (permission.refusal !== undefined) return answered([FAILURE]);
  const send = (): Connection => reportingFailure(options.courier(request), url, loads);
  if (protocols) return gatedSocket(send(), url, options);
  // A write is sent once and then replayed, and so is a read that the explorer triggered.
  if (!gate.tapes || !(attempt.write || caller.exploring?.reads.has(permission.key))) return send();

  const earlier = gate.tapes.get(permission.key);
  if (earlier) caller.recorder.record({ kind: "replay", call: attempt.description });
  const tape = earlier ?? new Tape();
  gate.tapes.set(permission.key, tape);
  // Read the response to its end even if this mount ends first, since later mounts need all of it.
  if (!earlier) void drain(options.courier(request), (event) => tape.record(event), gate.closed);
  const [inbox, closed] = [new Inbox(), new AbortController()];
  tape.play((event) => inbox.put(event), permission.adapt, closed.signal);
  return reportingFailure({ next: () => inbox.next(), send() {}, close: () => closed.abort() }, url, loads);
}

function noHotUpdates(url: string): Departure {
  const text = `The View will not follow your changes, since it may not reach the dev server's socket. Add ${new URL(url).origin} to _meta.ui.csp.connectDomains, or press Replay.`;
  return { kind: "departure", affects: [], text };
}

function attemptOf(method: string, url: string, body: SocketData): Attempt {
  const { origin, pathname } = new URL(url);
  const name = `${method} ${origin}`;
  const write = isSafeMethod(method) ? undefined : { name, place: name + withoutVolatileParts(pathname) };
  return { key: `${method} ${url} ${asText(body)}`, description: name, write };
}

/**
 * Each message that the View sends is a write. What the server sends before the next one counts as its
 * answer.
 */
function gatedSocket(socket: Connection, url: string, { gate, caller }: Options): Connection {
  const inbox = new Inbox();
  let recording: Tape | undefined;
  let sent = Promise.resolve();
  void drain(socket, (event) => {
    if (event.type === "data") recording?.record(event);
    inbox.put(event);
    return true;
  });

  async function send(data: SocketData, sender: Caller): Promise<void> {
    const attempt = attemptOf("WS", url, data);
    const permission = await gate.permit(attempt, sender);
    if (permission.refusal !== undefined) return;
    const earlier = gate.tapes?.get(permission.key);
    if (earlier) {
      sender.recorder.record({ kind: "replay", call: attempt.description });
      return earlier.play((event) => inbox.put(event), permission.adapt);
    }
    gate.tapes?.set(permission.key, (recording = new Tape()));
    socket.send(data);
  }
  return {
    next: () => inbox.next(),
    send(data) {
      const sender = caller();
      sent = sent.then(() => send(data, sender));
    },
    close: () => void sent.then(() => socket.close()),
  };
}

/** Reads a Connection until it ends, or until `hear` returns false. */
async function drain(
  connection: Connection,
  hear: (event: NetworkEvent) => boolean,
  signal?: AbortSignal,
): Promise<void> {
  const close = (): void => connection.close();
  signal?.addEventListener("abort", close);
  for (let goesOn = true; goesOn;) {
    const event = await connection.next();
    goesOn = hear(event) && !isLast(event);
  }
  signal?.removeEventListener("abort", close);
  close();
}

function reportingFailure(connection: Connection, url: string, loads: LoadFailures): Connection {
  let closed = false;
  return {
    send: connection.send,
    async next() {
      const event = await connection.next();
      if (event.type === "failure" && !closed) loads.failed({ asset: "data", url });
      return event;
    },
    close() {
      closed = true;
      connection.close();
    },
  };
}

function answered(events: NetworkEvent[]): Connection {
  const inbox = new Inbox(events);
  return { next: () => inbox.next(), send() {}, close() {} };
}
