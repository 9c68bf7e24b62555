import type { JSONRPCMessage, Transport } from "@modelcontextprotocol/client";
import { JSONRPCMessageSchema } from "@modelcontextprotocol/core";
import { Line, type Remote } from "../../probe/line";
import { LEFT_ITS_DOCUMENT, type ProbeApi, type ProbeHost } from "../../probe/link";
import { reachQuery } from "../../profiles/reach";
import type { Recorder } from "../../trace/recorder";
import type { Halt } from "../../trace/trace";
import { dig } from "../../values/json";
import { Intake } from "./intake";
import { SANDBOX_FLAGS, type Private, type Setup } from "./messages";
import sandboxUrl from "./sandbox.html?page";

export function createSandboxElement(policy = ""): HTMLIFrameElement {
  const attributes = {
    sandbox: SANDBOX_FLAGS,
    src: sandboxUrl + reachQuery(policy),
    referrerPolicy: "no-referrer",
  };
  return Object.assign(document.createElement("iframe"), attributes);
}

/** A proxy whose View has gone. It spares the next View the loading of one, if that has the same policy. */
export interface EmptyProxy {
  element: HTMLIFrameElement;
  setup: Setup;
  ready: MessageEvent;
}

/** The host's end of one sandbox: a transport to the View, and a line to the probe beside it. */
export class SandboxFrame implements Transport {
  onmessage?: Transport["onmessage"];
  onclose?: () => void;
  /** May answer a message in the bridge's stead. */
  preempt?: (message: JSONRPCMessage) => JSONRPCMessage | undefined;
  readonly element: HTMLIFrameElement;
  readonly probe: Remote<ProbeApi>;
  readonly #line: Line<ProbeApi>;
  readonly #intake = new Intake();
  readonly #closed = new AbortController();
  readonly #setup: Setup;
  readonly #recorder: Recorder;
  readonly #ready?: MessageEvent;
  #port?: MessagePort;
  #keepsProxy = false;
  #viewHeight: number | null = null;
  #resourceSent = false;
  #held?: { applies(): boolean; messages: JSONRPCMessage[] };

  constructor(setup: Setup, recorder: Recorder, probeHost: ProbeHost, emptyProxy?: EmptyProxy) {
    const fits =
      emptyProxy?.element.isConnected &&
      emptyProxy.setup.policy === setup.policy &&
      emptyProxy.setup.allow === setup.allow;
    if (fits) this.#ready = emptyProxy.ready;
    else emptyProxy?.element.remove();
    this.element = fits ? emptyProxy.element : createSandboxElement(setup.policy);
    this.#setup = setup;
    this.#recorder = recorder;
    Object.assign(this.element, { title: "MCP App View", allow: setup.allow });
    // With the proxy's own colour scheme, so that the proxy stays see-through.
    Object.assign(this.element.style, { display: "block", width: "100%", border: "0", colorScheme: "light" });
    this.#line = new Line(probeHost, (packet) => this.#postPrivate({ packet }));
    this.probe = this.#line.remote;
  }

  async start(): Promise<void> {
    this.#onReady((ready) => this.#connect(ready), this.#closed.signal);
    if (this.#ready) this.#connect(this.#ready);
  }

  async send(message: JSONRPCMessage): Promise<void> {
    this.#recorder.record({ kind: "message", from: "host", to: "view", message });
    this.#port?.postMessage(message);
  }

  async close(): Promise<void> {
    this.#closed.abort();
    if (!this.#keepsProxy) {
      this.element.remove();
      this.#port?.close();
    }
    this.#line.close();
    this.onclose?.();
  }

  /** Removes the View, and keeps the proxy from being removed on `close`. All that the View said comes before. */
  async removeView(): Promise<EmptyProxy> {
    const heard = new AbortController();
    this.#keepsProxy = true;
    this.#postPrivate({ removeView: true });
    const ready = await new Promise<MessageEvent>((resolve) => this.#onReady(resolve, heard.signal));
    heard.abort();
    return { element: this.element, setup: this.#setup, ready };
  }

  /** Call it when the proxy is ready, and before the resource is sent. */
  configure(): void {
    this.#resourceSent = true;
    this.#postPrivate({ setup: this.#setup });
    this.#postPrivate({ height: this.#viewHeight });
  }

  /** `null` fills the container. The proxy sizes the View itself, so the change is in order with our messages. */
  setHeight(height: number | null): void {
    this.#viewHeight = height;
    // A frame without area gets no real frames, and so could never report a new size.
    this.element.style.height = height === null ? "100%" : `${Math.max(height, 1)}px`;
    this.#postPrivate({ height });
  }

  /** While `applies`, keeps the View's messages from the bridge. They are recorded, and pass on release. */
  hold(applies: () => boolean): () => void {
    const messages: JSONRPCMessage[] = [];
    this.#held = { applies: () => this.#resourceSent && applies(), messages };
    return () => {
      this.#held = undefined;
      for (const message of messages.splice(0)) this.#deliver(message);
    };
  }

  setWidth(width: number): void {
    this.#postPrivate({ width });
  }

  setColorScheme(colorScheme = "light"): void {
    this.#postPrivate({ colorScheme });
  }

  #postPrivate(data: Private): void {
    this.#port?.postMessage(data);
  }

  /** The proxy says that it is ready with a new port: on the last one, or from its window once it has loaded. */
  #onReady(listener: (ready: MessageEvent) => void, signal: AbortSignal): void {
    const hear = (event: MessageEvent): unknown => event.ports.length > 0 && listener(event);
    const isProxy = ({ source }: MessageEvent): boolean => !!source && source === this.element.contentWindow;
    addEventListener("message", (event) => isProxy(event) && hear(event), { signal });
    this.#port?.addEventListener("message", hear, { signal });
  }

  #connect({ data, ports: [port] }: MessageEvent): void {
    const hear = (event: MessageEvent): unknown => event.ports.length > 0 || this.#receive(event.data);
    this.#port = port;
    port?.addEventListener("message", hear, { signal: this.#closed.signal });
    port?.start();
    this.#receive(data);
  }

  #receive(data: unknown): void {
    if (dig(data, "secret") === this.#setup.probe.secret) return this.#receivePrivate(data as Private);
    const taken = this.#intake.take(data);
    if ("excess" in taken) return this.#halt("flood", taken.excess);
    this.#recorder.record({ kind: "message", from: "view", to: "host", message: taken.message });
    // Like the SDK's own transport, pass on only what is JSON-RPC.
    const parsed = JSONRPCMessageSchema.safeParse(data);
    if (!parsed.success) return;
    if (this.#held?.applies()) this.#held.messages.push(parsed.data);
    else this.#deliver(parsed.data);
  }

  #receivePrivate({ packet, navigated }: Private): void {
    if (navigated) this.#halt("navigation", LEFT_ITS_DOCUMENT);
    if (packet?.type === "error")
      this.#halt("unobservable", `Viewlab could not observe the View: ${packet.text}.`);
    if (packet) this.#line.receive(packet);
  }

  #halt(cause: Halt["cause"], text: string): void {
    this.#recorder.record({ kind: "halt", cause, text });
  }

  #deliver(message: JSONRPCMessage): void {
    const reply = this.preempt?.(message);
    if (reply) void this.send(reply);
    else this.onmessage?.(message);
  }
}
