import { ProtocolErrorCode, type JSONRPCMessage, type Transport } from "@modelcontextprotocol/client";
import { refuseDeepNesting } from "../recording/limits";
import type { Departure } from "../trace/departure";
import type { Recorder } from "../trace/recorder";
import type { Occurrence } from "../trace/trace";
import { messageOf } from "../values/error-message";
import { InputDepartures, isInputRequest, type Role } from "./input-requests";

/** A message between host and server, or a note that Viewlab's part in it was not a real host's. */
export type ServerEvent = Extract<Occurrence, { kind: "message" }> | Departure;
export type Hear = (event: ServerEvent) => void;

interface Asker {
  hear: Hear;
  departures: InputDepartures;
  /** How many of the server's own requests it has heard. */
  requests: number;
}

/** In one Trace, of the messages that a server sends unasked. One that logs without end must not fill the memory. */
const MAX_UNASKED = 1000;

/** Sorts the messages between host and server into the Traces that they belong to. */
export class Traffic {
  /** Those who hear what belongs to no request, with the unasked messages that each has had. */
  readonly #listeners = new Map<Recorder, number>();
  /** Those who are waiting for the server, by the tag of their requests. */
  readonly #askers = new Map<unknown, Asker>();
  /** Who is told of a reply, by the id of its request. Host and server each number their own requests. */
  readonly #awaiting = { server: new Map<unknown, Asker[]>(), host: new Map<unknown, Asker[]>() };
  readonly #onNotification: (method: string) => void;
  #lastTag = 0;

  constructor(onNotification: (method: string) => void) {
    this.#onNotification = onNotification;
  }

  /** Until `work` ends, requests that have the tag as their `relatedRequestId` belong to `hear`. */
  async tagged<Result>(hear: Hear, role: Role, work: (tag: string) => Promise<Result>): Promise<Result> {
    const tag = `ask-${++this.#lastTag}`;
    this.#askers.set(tag, { hear, departures: new InputDepartures(role), requests: 0 });
    try {
      return await work(tag);
    } finally {
      this.#askers.delete(tag);
    }
  }

  listen(recorder: Recorder): () => void {
    this.#listeners.set(recorder, 0);
    return () => void this.#listeners.delete(recorder);
  }

  /** A proxy rather than a wrapper, since the client also reads optional members of each kind of transport. */
  tap(transport: Transport): Transport {
    const send = transport.send.bind(transport);
    transport.send = (message, options) => {
      this.#sent(message, options?.relatedRequestId);
      return send(message, options);
    };
    let deliver: Transport["onmessage"];
    transport.onmessage = (sent, extra) => {
      if ("method" in sent) this.#onNotification(sent.method);
      const message = withinLimits(sent);
      if (!message) return;
      this.#received(message);
      deliver?.(message, extra);
    };
    return new Proxy(transport, {
      get(target, key) {
        const member: unknown = key === "onmessage" ? deliver : Reflect.get(target, key);
        return typeof member === "function" && !String(key).startsWith("on") ? member.bind(target) : member;
      },
      set: (target, key, value) =>
        key === "onmessage" ? ((deliver = value), true) : Reflect.set(target, key, value),
    });
  }

  #sent(message: JSONRPCMessage, tag: unknown): void {
    const asker = this.#askers.get(tag);
    const askers = "method" in message ? (asker ? [asker] : []) : take(this.#awaiting.host, message.id);
    if (asker && "method" in message && "id" in message) this.#awaiting.server.set(message.id, askers);
    this.#tell(askers, { kind: "message", from: "host", to: "server", message });
  }

  #received(message: JSONRPCMessage): void {
    const askers = "method" in message ? this.#causesOf(message) : take(this.#awaiting.server, message.id);
    this.#tell(askers, { kind: "message", from: "server", to: "host", message }, "method" in message);
    for (const { hear, departures } of askers) departures.after(message).forEach((each) => hear(each));
  }

  /** A server's own request for input does not name the call that it is for, so it goes to each that is open. */
  #causesOf(message: JSONRPCMessage): Asker[] {
    if (!isInputRequest(message) || !("id" in message)) return [];
    const askers = [...this.#askers.values()].filter((asker) => ++asker.requests <= MAX_UNASKED);
    this.#awaiting.host.set(message.id, askers);
    return askers;
  }

  #tell(askers: Asker[], event: ServerEvent, isUnasked = false): void {
    for (const { hear } of askers) hear(event);
    if (askers.length > 0) return;
    for (const [recorder, count] of this.#listeners) {
      if (isUnasked) this.#listeners.set(recorder, count + 1);
      if (!isUnasked || count < MAX_UNASKED) recorder.record(event);
    }
  }
}

function take(awaiting: Map<unknown, Asker[]>, id: unknown): Asker[] {
  const askers = awaiting.get(id) ?? [];
  awaiting.delete(id);
  return askers;
}

/** What is past a limit is dropped, or if somebody is waiting for it, turned into an error. */
function withinLimits(message: JSONRPCMessage): JSONRPCMessage | undefined {
  try {
    // The envelope is no level of the result.
    refuseDeepNesting(message, 0);
    return message;
  } catch (error) {
    if ("method" in message) return undefined;
    return {
      jsonrpc: "2.0",
      id: message.id,
      error: { code: ProtocolErrorCode.InternalError, message: messageOf(error) },
    };
  }
}
