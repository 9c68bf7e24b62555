import { Client, ProtocolError, type Tool, type Transport } from "@modelcontextprotocol/client";
import { RESOURCE_MIME_TYPE } from "@modelcontextprotocol/ext-apps/app-bridge";
import type { ServerFacts } from "../rules/rule";
import { Recorder } from "../trace/recorder";
import type { Trace } from "../trace/trace";
import { isUiUri, resourceUriOf } from "../trace/view-resource";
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

  private constructor(endpoint: Endpoint) {
    this.inPage = endpoint.kind === "page";
    this.facts = { standIn: false, ...endpoint.facts };
  }

  static async connect(endpoint: Endpoint): Promise<Server> {
    const server = new Server(endpoint);
    try {
      // Some stdio servers exit on the modern era's probe, so they get the older handshake first.
      await server.#negotiate(endpoint, endpoint.kind === "http" ? "auto" : "legacy");
    } catch (error) {
      if (endpoint.kind === "http" || !(error instanceof ProtocolError)) throw error;
      await server.#negotiate(endpoint, "auto");
    }
    if (server.client.getServerCapabilities()?.tools) server.tools = (await server.client.listTools()).tools;
    return server;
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
    await transport?.terminateSession?.().catch(() => {});
    await this.client.close();
  }

  async #negotiate(endpoint: Endpoint, mode: "auto" | "legacy"): Promise<void> {
    this.client = new Client(HOST_INFO, { capabilities: CAPABILITIES, versionNegotiation: { mode } });
    await this.client.connect(this.#tap(await endpoint.open()));
  }

  /** A proxy rather than a wrapper, since the client also reads optional members of each kind of transport. */
  #tap(transport: Transport): Transport {
    const send = transport.send.bind(transport);
    transport.send = (message, options) => {
      this.recorder.record({ kind: "message", from: "host", to: "server", message });
      return send(message, options);
    };
    let deliver: Transport["onmessage"];
    transport.onmessage = (message, extra) => {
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
