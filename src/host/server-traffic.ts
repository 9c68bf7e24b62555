import { ProtocolErrorCode, type JSONRPCMessage, type Transport } from "@modelcontextprotocol/client";
import { refuseDeepNesting } from "../recording/limits";
import type { Departure } from "../trace/departure";
import type { Recorder } from "../trace/recorder";
import type { Occurrence } from "../trace/trace";
import { messageOf } from "../values/error-message";
import { InputDepartures, isInputRequest, type Role } from "./input-requests";

/** A message between host and server, or a departure where Viewlab answered differently from a real host. */
export type ServerEvent = Extract<Occurrence, { kind: "message" }> | Departure;
export type Hear = (event: ServerEvent) => void;

interface Asker {
  hear: Hear;
  departures: InputDepartures;
  /** How many requests from the server this asker has received. */
  requests: number;
}

/**
 * The most unsolicited server messages that one Trace keeps, so that endless logging cannot fill the memory.
 */
const MAX_UNSOLICITED = 1000;

/** Sorts the messages between host and server into the Traces that they belong to. */
export class Traffic {
  /** The recorders of messages that belong to no request, each with its count of unsolicited messages. */
  readonly #listeners = new Map<Recorder, number>();
  /** The callers that are waiting for the server, by the tag of their requests. */
  readonly #askers = new Map<unknown, Asker>();
  /** The askers that get each reply, by request id. Host and server number their requests separately. */
  readonly #awaiting = { server: new Map<unknown, Asker[]>(), host: new Map<unknown, Asker[]>() };
  readonly #onNotification: (method: string) => void;
  #lastTag = 0;

  constructor(onNotification: (method: string) => void) {
    this.#onNotification = onNotification;
  }

  /**
   * Until `work` ends, messages of requests that have the tag as their `relatedRequestId` are passed to
   * `hear`.
   */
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

  /**
   * A server's request for input does not say which call it is for, so it is attributed to every open call.
   */
  #causesOf(message: JSONRPCMessage): Asker[] {
    if (!isInputRequest(message) || !("id" in message)) return [];
    const askers = [...this.#askers.values()].filter((asker) => ++asker.requests <= MAX_UNSOLICITED);
    this.#awaiting.host.set(message.id, askers);
    return askers;
  }

  #tell(askers: Asker[], event: ServerEvent, isUnsolicited = false): void {
    for (const { hear } of askers) hear(event);
    if (askers.length > 0) return;
    for (const [recorder, count] of this.#listeners) {
      if (isUnsolicited) this.#listeners.set(recorder, count + 1);
      if (!isUnsolicited || count < MAX_UNSOLICITED) recorder.record(event);
    }
  }
}

function take(awaiting: Map<unknown, Asker[]>, id: unknown): Asker[] {
  const askers = awaiting.get(id) ?? [];
  awaiting.delete(id);
  return askers;
}

/** A message that is nested too deeply is dropped, or turned into an error if it is a reply. */
function withinLimits(message: JSONRPCMessage): JSONRPCMessage | undefined {
  try {
    // The JSON-RPC envelope does not count as a level of nesting.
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
