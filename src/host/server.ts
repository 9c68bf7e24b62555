import {
  DEFAULT_REQUEST_TIMEOUT_MSEC,
  ProtocolError,
  SdkErrorCode,
  type Client,
  type RequestOptions,
  type Tool,
  type Transport,
} from "@modelcontextprotocol/client";
import { MAX_LIST_PAGES } from "../recording/limits";
import type { ServerFacts } from "../rules/rule";
import { isRequest, methodOf, replyTo, sentBy, type MessageEvent } from "../trace/queries";
import { Recorder } from "../trace/recorder";
import type { Trace } from "../trace/trace";
import { isUiUri, readsOf, resourceUriOf } from "../trace/view-resource";
import { dig } from "../values/json";
import { atMost } from "./delay";
import { renewingSessions } from "./http-session";
import type { Role } from "./input-requests";
import { ServerClient } from "./server-client";
import { Traffic, type Hear } from "./server-traffic";

type Facts = Omit<ServerFacts, "tools">;

/** Makes requests with the client. It must pass `options` to each of them. */
export type Ask<Result> = (client: Client, options: RequestOptions) => Promise<Result>;

/** A way to reach an MCP server. */
export interface Endpoint {
  /** `page` is one of Viewlab's own in-page servers, whose calls have no outside effects. */
  kind: "page" | "stdio" | "http";
  facts?: Partial<Facts>;
  open(): Transport | Promise<Transport>;
}

const CLOSE_TIMEOUT_MS = 2000;
/** A server that is slow to confirm a subscription, or never does, must not hold up the rest. */
const SUBSCRIPTION_MS = 2000;

/** A connected server, with all its traffic recorded. */
export class Server {
  #discovery = new Recorder("discovery");
  readonly inPage: boolean;
  readonly facts: Facts;
  client!: Client;
  tools: Tool[] = [];
  readonly #traffic = new Traffic((method) => {
    this.#toolsChanged ||= method === "notifications/tools/list_changed";
  });
  #subscription?: Promise<void>;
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

  get discovery(): Trace {
    return this.#discovery.trace;
  }

  /**
   * Updates `tools` if the server has said that they changed. Returns `undefined` if there is nothing to wait
   * for.
   */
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
      (event) => this.#discovery.record(event),
      (client, options) =>
        Promise.allSettled([
          client.listResources(undefined, options),
          ...[...uris].map((uri) => client.readResource({ uri }, options)),
        ]),
    );
  }

  /**
   * Reads a tool's View again, and replaces the earlier read in the discovery Trace if the server answers.
   */
  async readViewAgain(tool: Tool): Promise<void> {
    const uri = resourceUriOf(tool);
    if (!isUiUri(uri)) return;
    const { discovery } = this;
    const earlier = readsOf(discovery, uri).flatMap((request) => [request, replyTo(discovery, request)]);
    const events = discovery.events.filter((event) => !earlier.includes(event as MessageEvent));
    const recorder = new Recorder("discovery", {
      ...discovery,
      events: events.map((event, index) => ({ ...event, index })),
    });
    await this.ask(
      (event) => recorder.record(event),
      (client, options) =>
        Promise.allSettled([client.readResource({ uri }, { ...options, cacheMode: "refresh" })]),
    );
    if (readsOf(recorder.trace, uri).some((request) => replyTo(recorder.trace, request)))
      this.#discovery = recorder;
  }

  /**
   * Makes requests whose messages go only to `hear`, so that no Trace holds another Trace's messages. The
   * server's own requests during that time go there too, with a departure if Viewlab's answer is a stand-in.
   * `role` decides what such a departure affects.
   */
  ask<Result>(hear: Hear, request: Ask<Result>, role: Role = "model"): Promise<Result> {
    // The client hands this option to the transport, and does not send it.
    return this.#traffic.tagged(hear, role, (relatedRequestId) => request(this.client, { relatedRequestId }));
  }

  /** Records the traffic that nobody asked for, such as the server's log, until the returned function is called. */
  listen(recorder: Recorder): () => void {
    return this.#traffic.listen(recorder);
  }

  /** Also ends an HTTP session, so that the server need not keep it. */
  async close(): Promise<void> {
    const transport = this.client.transport as { terminateSession?(): Promise<void> } | undefined;
    await atMost(CLOSE_TIMEOUT_MS, transport?.terminateSession?.()).catch(() => {});
    await this.client.close();
  }

  async #discover(endpoint: Endpoint): Promise<void> {
    try {
      // Some stdio servers exit when they get the newer protocol's `server/discover`, so try the older
      // handshake first.
      await this.#negotiate(endpoint, endpoint.kind === "http" ? "auto" : "legacy");
    } catch (error) {
      if (endpoint.kind === "http" || !(error instanceof ProtocolError)) throw error;
      await this.#negotiate(endpoint, "auto");
    }
    await this.#listTools();
  }

  async #listTools(): Promise<void> {
    const offered = this.client.getServerCapabilities()?.tools;
    if (!offered) return;
    // Subscribe before listing, so that no change is missed between the two.
    if (offered.listChanged && this.client.getProtocolEra() === "modern")
      await (this.#subscription ??= atMost(SUBSCRIPTION_MS, this.#subscribe()));
    this.tools = (await this.client.listTools(undefined, { cacheMode: "refresh" })).tools;
  }

  /** Since protocol 2026-07-28, a server tells of changes only to those who subscribe. */
  async #subscribe(): Promise<void> {
    // If the server refuses, the Trace shows that, and the tools stay as they were listed.
    const subscription = await this.client.listen({ toolsListChanged: true }).catch(() => undefined);
    // Once the subscription has ended, a change would go unnoticed. So the next call subscribes and lists
    // again.
    void subscription?.closed.then(() => {
      this.#subscription = undefined;
      this.#toolsChanged = true;
    });
  }

  /** Rewords an error, since the SDK's messages name neither the request nor the limit. */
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
    this.client = new ServerClient(mode);
    // A server that has lost a session has probably been restarted, perhaps with other tools.
    const transport = renewingSessions(await endpoint.open(), this.client, () => (this.#toolsChanged = true));
    await this.client.connect(this.#traffic.tap(transport));
  }
}
