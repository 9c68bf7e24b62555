import {
  Client,
  DEFAULT_REQUEST_TIMEOUT_MSEC,
  ProtocolError,
  ProtocolErrorCode,
  SdkErrorCode,
  type JSONRPCMessage,
  type RequestOptions,
  type Tool,
  type Transport,
} from "@modelcontextprotocol/client";
import { RESOURCE_MIME_TYPE } from "@modelcontextprotocol/ext-apps/app-bridge";
import { MAX_LIST_PAGES, refuseDeepNesting } from "../recording/limits";
import type { ServerFacts } from "../rules/rule";
import { isRequest, methodOf, sentBy } from "../trace/queries";
import { Recorder } from "../trace/recorder";
import type { Occurrence, Trace } from "../trace/trace";
import { isUiUri, resourceUriOf } from "../trace/view-resource";
import { messageOf } from "../values/error-message";
import { dig } from "../values/json";
import { atMost } from "./delay";
import { HOST_INFO } from "./host-info";

type Facts = Omit<ServerFacts, "tools">;

/** A message between host and server. */
export type ServerMessage = Extract<Occurrence, { kind: "message" }>;
type Hear = (message: ServerMessage) => void;
/** It must pass the options on with each of its requests. */
export type Ask<Result> = (client: Client, options: RequestOptions) => Promise<Result>;

/** A way to reach an MCP server. */
export interface Endpoint {
  /** `page` is one of Viewlab's own, on which a call has no effect in the world. */
  kind: "page" | "stdio" | "http";
  facts?: Partial<Facts>;
  open(): Transport | Promise<Transport>;
}

const CAPABILITIES = { extensions: { "io.modelcontextprotocol/ui": { mimeTypes: [RESOURCE_MIME_TYPE] } } };

/** In one Trace. A server that logs without end must not fill the memory. */
const MAX_NOTIFICATIONS = 1000;
const GOODBYE_MS = 2000;

/** A connected server, with all its traffic recorded. */
export class Server {
  readonly #discovery = new Recorder("discovery");
  readonly discovery: Trace = this.#discovery.trace;
  readonly inPage: boolean;
  readonly facts: Facts;
  client!: Client;
  tools: Tool[] = [];
  /** Those who hear what belongs to no request, with the notifications that each has had. */
  readonly #listeners = new Map<Recorder, number>();
  /** Who is told of a request and its reply: first by the tag that `ask` gave it, and then by its id. */
  readonly #askers = { byTag: new Map<unknown, Hear>(), byId: new Map<unknown, Hear>() };
  #lastTag = 0;
  #toolsChanged = false;
  #relisting?: Promise<void>;

  private constructor(endpoint: Endpoint) {
    this.inPage = endpoint.kind === "page";
    this.facts = { standIn: false, ...endpoint.facts };
  }

  static async connect(endpoint: Endpoint): Promise<Server> {
    const server = new Server(endpoint);
    const stopListening = server.listen(server.#discovery);
    await server.#discover(endpoint).catch((error: unknown) => {
      throw server.#explained(error);
    });
    stopListening();
    return server;
  }

  /** Brings `tools` up to date, if the server has said that they changed. Otherwise there is nothing to wait for. */
  relisting(): Promise<void> | undefined {
    if (this.#toolsChanged) {
      this.#toolsChanged = false;
      this.#relisting = this.#listTools().finally(() => (this.#relisting = undefined));
    }
    return this.#relisting;
  }

  /** Fetches these tools' Views into the discovery Trace. Failures land there too, for `findView` to explain. */
  async readViews(tools: Tool[]): Promise<void> {
    const uris = new Set(tools.map(resourceUriOf).filter(isUiUri));
    await this.ask(
      (message) => this.#discovery.record(message),
      (client, options) =>
        Promise.allSettled([
          client.listResources(undefined, options),
          ...[...uris].map((uri) => client.readResource({ uri }, options)),
        ]),
    );
  }

  /** Makes requests whose messages go to `hear` and to nobody else, so that no Trace holds another's. */
  async ask<Result>(hear: Hear, request: Ask<Result>): Promise<Result> {
    // The client hands this option to the transport, and does not send it.
    const relatedRequestId = `ask-${++this.#lastTag}`;
    this.#askers.byTag.set(relatedRequestId, hear);
    try {
      return await request(this.client, { relatedRequestId });
    } finally {
      this.#askers.byTag.delete(relatedRequestId);
    }
  }

  /** Records the traffic that nobody asked for, such as the server's log, until the returned function is called. */
  listen(recorder: Recorder): () => void {
    this.#listeners.set(recorder, 0);
    return () => void this.#listeners.delete(recorder);
  }

  /** Also ends an HTTP session, so that the server need not keep it. */
  async close(): Promise<void> {
    const transport = this.client.transport as { terminateSession?(): Promise<void> } | undefined;
    await atMost(GOODBYE_MS, transport?.terminateSession?.()).catch(() => {});
    await this.client.close();
  }

  async #discover(endpoint: Endpoint): Promise<void> {
    try {
      // Some stdio servers exit on the modern era's probe, so they get the older handshake first.
      await this.#negotiate(endpoint, endpoint.kind === "http" ? "auto" : "legacy");
    } catch (error) {
      if (endpoint.kind === "http" || !(error instanceof ProtocolError)) throw error;
      await this.#negotiate(endpoint, "auto");
    }
    await this.#listTools();
  }

  async #listTools(): Promise<void> {
    if (this.client.getServerCapabilities()?.tools) this.tools = (await this.client.listTools()).tools;
  }

  /** The SDK's own words name neither the request nor the limit. */
  #explained(error: unknown): unknown {
    const request = sentBy(this.discovery, "host").findLast(isRequest);
    const method = request && methodOf(request);
    const explanation = {
      [SdkErrorCode.RequestTimeout]: `The server did not answer ${method} in ${DEFAULT_REQUEST_TIMEOUT_MSEC / 1000} s.`,
      [SdkErrorCode.ListPaginationExceeded]: `The server's ${method} has not ended after ${MAX_LIST_PAGES} pages. The last page must have no nextCursor.`,
    }[String(dig(error, "code"))];
    if (explanation) return new Error(explanation, { cause: error });
    return error instanceof ProtocolError
      ? new Error(`The server's ${method} failed: ${error.message}`, { cause: error })
      : error;
  }

  async #negotiate(endpoint: Endpoint, mode: "auto" | "legacy"): Promise<void> {
    this.client = new Client(HOST_INFO, {
      capabilities: CAPABILITIES,
      versionNegotiation: { mode },
      listMaxPages: MAX_LIST_PAGES,
    });
    await this.client.connect(this.#tap(await endpoint.open()));
  }

  /** What is past a limit is dropped, or if somebody is waiting for it, turned into an error. */
  #admit(message: JSONRPCMessage): JSONRPCMessage | undefined {
    if ("method" in message) this.#toolsChanged ||= message.method === "notifications/tools/list_changed";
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

  #tell(asker: Hear | undefined, event: ServerMessage): void {
    if (asker) return asker(event);
    const isNews = event.from === "server" && dig(event.message, "method") !== undefined;
    for (const [recorder, count] of this.#listeners) {
      if (isNews) this.#listeners.set(recorder, count + 1);
      if (!isNews || count < MAX_NOTIFICATIONS) recorder.record(event);
    }
  }

  /** A proxy rather than a wrapper, since the client also reads optional members of each kind of transport. */
  #tap(transport: Transport): Transport {
    const send = transport.send.bind(transport);
    transport.send = (message, options) => {
      const asker = this.#askers.byTag.get(options?.relatedRequestId);
      if (asker && "id" in message) this.#askers.byId.set(message.id, asker);
      this.#tell(asker, { kind: "message", from: "host", to: "server", message });
      return send(message, options);
    };
    let deliver: Transport["onmessage"];
    transport.onmessage = (sent, extra) => {
      const message = this.#admit(sent);
      if (!message) return;
      const id = "method" in message ? undefined : message.id;
      this.#tell(this.#askers.byId.get(id), { kind: "message", from: "server", to: "host", message });
      this.#askers.byId.delete(id);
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
}
