import type { JSONRPCMessage, Transport } from "@modelcontextprotocol/client";
import { JSONRPCMessageSchema } from "@modelcontextprotocol/core";
import { LEFT_ITS_DOCUMENT, type ProbeApi, type ProbeHost } from "../../probe/link";
import type { Recorder } from "../../trace/recorder";
import type { Halt } from "../../trace/trace";
import { dig } from "../../values/json";
import { Line, type Packet, type Told } from "../../values/line";
import { Intake } from "./intake";
import type { ProxyApi } from "./proxy-api";
import type { ProxyFrame } from "./proxy-frame";

interface Options {
  recorder: Recorder;
  probeHost: ProbeHost;
  /** Clear the origin's storage first, since other Views have used that origin. */
  clearsStorage: boolean;
  /** The probe has said something, so the View's thread is free. */
  onHeard(isReply: boolean): void;
}

/** The host's end of one View's sandbox: a transport to the View, and a line to the probe beside it. */
export class ViewFrame implements Transport {
  onmessage?: Transport["onmessage"];
  onclose?: () => void;
  /** May answer a message itself, in which case the bridge never sees the message. */
  preempt?: (message: JSONRPCMessage) => JSONRPCMessage | undefined;
  readonly probe: Line<ProbeApi>;
  readonly #intake = new Intake();
  readonly #options: Options;
  /** Callbacks that wait for the replies to calls of `window.openai`, by request id. */
  readonly #standInRequests = new Map<unknown, (reply: JSONRPCMessage) => void>();
  #isClosed = false;
  #held?: { applies(): boolean; messages: JSONRPCMessage[] };

  constructor(
    readonly proxy: ProxyFrame,
    options: Options,
  ) {
    this.#options = options;
    Object.assign(proxy.element, { title: "MCP App View" });
    // The element gets the same colour scheme as the proxy's document, so that the proxy stays transparent.
    Object.assign(proxy.element.style, {
      display: "block",
      width: "100%",
      border: "0",
      colorScheme: "light",
    });
    this.probe = new Line(options.probeHost, (packet) => this.#tell?.toProbe(packet));
    Object.assign(proxy.host, {
      fromView: (data: unknown) => this.#receive(data),
      fromProbe: (packet: Packet) => this.#receiveFromProbe(packet),
      navigated: () => this.#halt("navigation", LEFT_ITS_DOCUMENT),
      blocked: (directive: string, blocked: string) =>
        options.probeHost.observe({ kind: "violation", directive, blocked }),
    });
  }

  async start(): Promise<void> {
    // The bridge calls this when it connects, but the View starts only with `attachTo`.
  }

  attachTo(container: HTMLElement): void {
    const { proxy } = this;
    const cleared = this.#options.clearsStorage && proxy.line.remote.clearStorage();
    // This rejects only if the View has been removed in the meantime.
    Promise.all([proxy.ready, proxy.placeIn(container), cleared]).then(
      ([greeting]) => this.#isClosed || this.#deliver(this.#admit(greeting) as JSONRPCMessage),
      () => {},
    );
  }

  async send(message: JSONRPCMessage): Promise<void> {
    this.#options.recorder.record({ kind: "message", from: "host", to: "view", message });
    const asker = "method" in message ? undefined : this.#standInRequests.get(message.id);
    if (!asker) return this.#tell?.toView(message);
    this.#standInRequests.delete(dig(message, "id"));
    asker(message);
  }

  /** Leaves the proxy as it is, but sends it nothing more, since it may get another View. */
  async close(): Promise<void> {
    this.#isClosed = true;
    this.probe.close("The View has been removed.");
    this.onclose?.();
  }

  /**
   * Handles the message that a call of `window.openai` stands for, and returns the reply if it is a request.
   * If `reply` is given, it is used, and the bridge does not see the message.
   */
  takeFromOpenai(message: JSONRPCMessage, reply?: JSONRPCMessage): Promise<JSONRPCMessage | undefined> {
    const admitted = this.#admit(message, "window.openai");
    return new Promise((resolve) => {
      if (admitted && "id" in message) this.#standInRequests.set(message.id, resolve);
      else resolve(undefined);
      if (admitted) this.#deliver(admitted, reply);
    });
  }

  /**
   * `null` fills the container. The proxy resizes the View, so that the change stays in order with our
   * messages.
   */
  setHeight(height: number | null): void {
    if (this.#isClosed) return;
    // The browser does not render a frame that has no area, so its View could never report a new size.
    this.proxy.element.style.height = height === null ? "100%" : `${Math.max(height, 1)}px`;
    this.proxy.line.tell.restyle({ height: height === null ? "100vh" : `${height}px` });
  }

  setWidth(width: number): void {
    this.#tell?.restyle({ width: `${width}px` });
  }

  setColorScheme(colorScheme = "light"): void {
    this.#tell?.restyle({ colorScheme });
  }

  /**
   * Holds back the View's messages while `applies` is true, but records them. The returned function delivers
   * them.
   */
  hold(applies: () => boolean): () => void {
    const messages: JSONRPCMessage[] = [];
    this.#held = { applies, messages };
    return () => {
      this.#held = undefined;
      for (const message of messages.splice(0)) this.#deliver(message);
    };
  }

  get #tell(): Told<ProxyApi> | undefined {
    return this.#isClosed ? undefined : this.proxy.line.tell;
  }

  #receive(data: unknown): void {
    const message = this.#admit(data);
    if (message && this.#held?.applies()) this.#held.messages.push(message);
    else if (message) this.#deliver(message);
  }

  /** Records a message. Like the SDK's own transport, it returns the message only if it is valid JSON-RPC. */
  #admit(data: unknown, via?: "window.openai"): JSONRPCMessage | undefined {
    const taken = this.#intake.take(data);
    if ("excess" in taken) return void this.#halt("flood", taken.excess);
    const { message } = taken;
    this.#options.recorder.record({
      kind: "message",
      from: "view",
      to: "host",
      message,
      ...(via && { via }),
    });
    return JSONRPCMessageSchema.safeParse(data).data;
  }

  #receiveFromProbe(packet: Packet): void {
    this.#options.onHeard(packet.type !== "call");
    if (packet.type === "error")
      this.#halt("unobservable", `Viewlab could not observe the View: ${packet.text}.`);
    this.probe.receive(packet);
  }

  #halt(cause: Halt["cause"], text: string): void {
    this.#options.recorder.record({ kind: "halt", cause, text });
  }

  #deliver(message: JSONRPCMessage, reply = this.preempt?.(message)): void {
    if (reply) void this.send(reply);
    else this.onmessage?.(message);
  }
}
