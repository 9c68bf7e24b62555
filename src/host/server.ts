import {
  Client,
  DEFAULT_REQUEST_TIMEOUT_MSEC,
  ProtocolError,
  ProtocolErrorCode,
  SdkErrorCode,
  type JSONRPCMessage,
  type Tool,
  type Transport,
} from "@modelcontextprotocol/client";
import { RESOURCE_MIME_TYPE } from "@modelcontextprotocol/ext-apps/app-bridge";
import { MAX_LIST_PAGES, refuseDeepNesting } from "../recording/limits";
import type { ServerFacts } from "../rules/rule";
import { isRequest, methodOf, sentBy } from "../trace/queries";
import { Recorder } from "../trace/recorder";
import type { Trace } from "../trace/trace";
import { isUiUri, resourceUriOf } from "../trace/view-resource";
import { messageOf } from "../values/error-message";
import { dig } from "../values/json";
import { atMost } from "./delay";
import { HOST_INFO } from "./host-info";

type Facts = Omit<ServerFacts, "tools">;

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
  /** Where its messages go. Each mount puts its own here. */
  recorder = new Recorder("discovery");
  readonly discovery: Trace = this.recorder.trace;
  readonly inPage: boolean;
  readonly facts: Facts;
  client!: Client;
  tools: Tool[] = [];
  readonly #reads = new Map<string, Trace>();
  readonly #notifications = new WeakMap<Recorder, number>();
  #toolsChanged = false;
  #relisting?: Promise<void>;

  private constructor(endpoint: Endpoint) {
    this.inPage = endpoint.kind === "page";
    this.facts = { standIn: false, ...endpoint.facts };
  }

  static async connect(endpoint: Endpoint): Promise<Server> {
    const server = new Server(endpoint);
    await server.#discover(endpoint).catch((error: unknown) => {
      throw server.#explained(error);
    });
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
    await Promise.allSettled([
      this.client.listResources(),
      ...[...uris].map((uri) => this.client.readResource({ uri })),
    ]);
  }

  /** Reads a resource, once, for the sake of its Trace. */
  async traceRead(uri: string): Promise<Trace> {
    const known = this.#reads.get(uri);
    if (known) return known;
    const { trace } = (this.recorder = new Recorder("read"));
    await Promise.allSettled([this.client.readResource({ uri }, { cacheMode: "bypass" })]);
    this.#reads.set(uri, trace);
    return trace;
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
    if ("method" in message) {
      this.#toolsChanged ||= message.method === "notifications/tools/list_changed";
      const count = (this.#notifications.get(this.recorder) ?? 0) + 1;
      this.#notifications.set(this.recorder, count);
      if (count > MAX_NOTIFICATIONS) return undefined;
    }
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

  /** A proxy rather than a wrapper, since the client also reads optional members of each kind of transport. */
  #tap(transport: Transport): Transport {
    const send = transport.send.bind(transport);
    transport.send = (message, options) => {
      this.recorder.record({ kind: "message", from: "host", to: "server", message });
      return send(message, options);
    };
    let deliver: Transport["onmessage"];
    transport.onmessage = (sent, extra) => {
      const message = this.#admit(sent);
      if (!message) return;
      this.recorder.record({ kind: "message", from: "server", to: "host", message });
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
