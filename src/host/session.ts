import type { CallToolResult, Tool } from "@modelcontextprotocol/client";
import {
  AppBridge,
  buildAllowAttribute,
  getViewDisplayModes,
  type McpUiHostContext,
} from "@modelcontextprotocol/ext-apps/app-bridge";
import type { ProbeConfig, Stored } from "../probe/link";
import type { Connection } from "../probe/network/connection";
import { contentSecurityPolicy } from "../profiles/csp";
import type { Setting } from "../profiles/setting";
import type { Traits } from "../profiles/traits";
import { MAX_LIST_PAGES } from "../recording/limits";
import type { Reach, Scenario } from "../scenarios/scenario";
import type { JsonObject } from "../values/json";
import type { CallOutcome } from "./call-state";
import { callTool, CUT_OFF } from "./call-tool";
import { atMost } from "./delay";
import type { Gate } from "./gate";
import { Guard, type GuardOptions } from "./guard";
import { Handshake } from "./handshake";
import { HANG_MS } from "./hang-watch";
import { firstContext, HostContext } from "./host-context";
import { HOST_INFO } from "./host-info";
import { initialGlobals, OPENAI_METHODS, OpenaiBridge } from "./openai";
import type { Caller } from "./permissions";
import { hostForProbe } from "./probe-host";
import { isOpaqueOnly } from "./sandbox/opaque-only";
import { freshOrigin, SHARES_ONE_ORIGIN } from "./sandbox/origins";
import { processOf } from "./sandbox/process";
import { ProxyFrame } from "./sandbox/proxy-frame";
import { ViewFrame } from "./sandbox/view-frame";
import type { Sizing } from "./sizer";
import type { Subject } from "./subject";
import { answerViewRequests, scriptedReplies, type LinkHandlers } from "./view-requests";

export const CANCELLED_BY_USER = "The user stopped the call.";
export const CUT_OFF_REASON = "The model's stream was cut off.";

export interface SessionOptions
  extends Pick<Caller, "recorder" | "reach" | "writes">, Pick<GuardOptions, "onHang" | "browser"> {
  container: HTMLElement;
  setting: Setting;
  traits: Pick<Traits, "cancellation" | "contextChanges">;
  gate: Gate;
  sizing: Sizing;
  offline: boolean;
  probeSource: string;
  /** Whether the probe in `probeSource` reports the View's first use of storage. */
  tellsOriginUse?: boolean;
  clock?: ProbeConfig["clock"];
  ignore?: ProbeConfig["ignore"];
  answers?: Scenario["answers"];
  kept?: Kept;
  /** A proxy that the same View has vacated. The session uses it, or at least its origin, or else removes it. */
  spare?: ProxyFrame;
  /** The keys of an earlier mount's calls, whose answers may be replayed to this mount. */
  replayable?: ReadonlySet<string>;
  /** The entries of `frameDomains` from which pages may load. By default, all. */
  frameDomains?: unknown[];
  outside?: LinkHandlers;
  /**
   * Called when the dev server says that the View must be mounted again. If set, a live View also gets hot
   * updates.
   */
  onReload?(): void;
}

/** What a View finds again when it is mounted a second time: its origin's storage, or a stand-in for that. */
export interface Kept {
  origin?: string;
  stored?: Stored;
  viewState: McpUiHostContext["viewState"];
}

/**
 * Does all that a host does for one View, from loading to removal. Scenarios, the playground and the fixture
 * each drive a Session, and decide only when the next thing happens.
 */
export class Session {
  readonly bridge: AppBridge;
  readonly frame: ViewFrame;
  readonly context: HostContext;
  readonly handshake: Handshake;
  readonly guard: Guard;
  /** The probe is listening. The View's own code may not have run yet. */
  readonly probeReady: Promise<void>;
  /** The keys from `options.replayable`, and those of the calls that this mount has made. */
  readonly replayable: Set<string>;
  readonly #subject: Subject;
  readonly #options: SessionOptions;
  readonly #removed = new AbortController();
  readonly #cancelled = new AbortController();
  readonly #connections = new Map<string, Connection>();
  #isAttached = false;
  #reach: Reach;
  #mayHaveStored: boolean;
  #exploring?: Caller["exploring"];

  constructor(subject: Subject, options: SessionOptions) {
    const { container, setting, gate, recorder, offline, clock, kept, ignore, probeSource, spare, onReload } =
      options;
    const { tool, view } = subject;
    const { domains, allowances, permissions } = setting;
    this.#subject = subject;
    this.#options = options;
    this.#reach = options.reach;
    this.#mayHaveStored = !options.tellsOriginUse || !!kept?.origin;
    this.replayable = new Set(options.replayable);
    this.#removed.signal.addEventListener("abort", gate.listen(recorder));
    const hostContext = {
      ...firstContext(setting, container),
      viewState: kept?.viewState ?? null,
      ...(setting.sendsToolInfo && { toolInfo: { tool } }),
    };

    // The View itself can connect to nothing: the probe passes its requests to the gate.
    const reachable = {
      ...domains,
      connectDomains: [],
      frameDomains: options.frameDomains ?? domains.frameDomains,
    };
    const policy = contentSecurityPolicy(reachable, { offline, allowances });
    const allow = buildAllowAttribute(permissions);
    const page = container.ownerDocument;
    const origin = isOpaqueOnly(view)
      ? undefined
      : (kept?.origin ?? spare?.options.origin ?? freshOrigin(page));
    const wanted = { policy, allow, origin };
    const proxy = spare?.fits(container, wanted) ? spare : new ProxyFrame(page, wanted);
    if (proxy !== spare) spare?.remove();
    const openai = setting.openaiBridge
      ? { globals: initialGlobals(hostContext), methods: OPENAI_METHODS, declared: !!view.onlyForOpenai }
      : undefined;
    const probe = { clock, stored: kept?.stored, ignore, openai };
    proxy.line.tell.prepare({ allow, probe, probeSource });

    let ready = (): void => {};
    this.probeReady = new Promise((resolve) => (ready = resolve));
    const caller = (): Caller => ({
      ...options,
      role: "app",
      reach: this.#reach,
      exploring: this.#exploring,
      given: subject.givenAnswers,
      replayable: this.replayable,
    });
    const refuses = options.answers === "refusal";
    const frame: ViewFrame = new ViewFrame(proxy, {
      recorder,
      clearsStorage: SHARES_ONE_ORIGIN && !!origin && !kept?.origin,
      onHeard: (isReply) => this.guard.hangWatch.heard(isReply),
      probeHost: {
        ...hostForProbe({
          ...{ view, domains, offline, page, origin, refuses, gate, caller, onReload },
          hotUpdates: !clock && !!onReload,
          connections: this.#connections,
        }),
        ready,
        usesOrigin: () => void (this.#mayHaveStored = true),
        callOpenai: async (name, args) => openaiBridge?.call(name, args),
        usesOpenai: () => this.handshake.skip(),
      },
    });
    // Given a client, the bridge would pass calls straight through, around the gate.
    const bridge = new AppBridge(null, HOST_INFO, setting.capabilities, { hostContext });
    this.frame = frame;
    this.bridge = bridge;
    this.setAnswers(options.answers);
    this.handshake = new Handshake(bridge, frame, recorder);
    this.guard = new Guard({ ...options, frame, realTime: !clock, onHalt: () => this.remove() });
    this.context = new HostContext(hostContext, {
      ...options,
      frame,
      contextChanges: options.traits.contextChanges,
      declaredModes: () => getViewDisplayModes(view.meta, bridge.getAppCapabilities()),
      tell: (change) => this.handshake.after(() => bridge.transport && bridge.sendHostContextChange(change)),
    });
    const setState = (state: unknown): unknown => Object.assign(this.context.current, { viewState: state });
    const openaiBridge =
      openai && new OpenaiBridge({ frame, recorder, setState, context: () => this.context.current });

    bridge.onsandboxready = () =>
      void bridge.sendSandboxResourceReady({ html: view.html, csp: view.meta.csp, permissions });
    bridge.onsizechange = ({ height }) => height !== undefined && this.context.sizer.report(height);
    bridge.onrequestdisplaymode = async ({ mode }) => ({ mode: this.context.setDisplayMode(mode) });
    bridge.onsetviewstate = async ({ state }) => (setState(state), {});
    answerViewRequests(bridge, { ...options, caller, removed: this.#removed.signal });
    void bridge.connect(frame);
  }

  /** Puts the frame into the container, and so starts the View. */
  attach(): void {
    const { container } = this.#options;
    const { replacing } = processOf(container.ownerDocument);
    if (replacing) return void replacing.then(() => this.attach());
    if (this.#isAttached || this.#removed.signal.aborted) return;
    this.#isAttached = true;
    this.frame.attachTo(container);
    // Allow one second for each megabyte of HTML to parse.
    this.guard.hangWatch.start(this.#subject.view.html.length / 1000);
  }

  setAnswers(answers: Scenario["answers"]): void {
    this.frame.preempt = scriptedReplies(this.#options.setting, answers);
  }

  sendPartial(toolArguments: JsonObject): Promise<void> {
    // The model may still change the arguments, so a call that a partial triggers must have no side effects.
    if (this.#reach === "consented") this.#reach = "read-only";
    return this.bridge.sendToolInputPartial({ arguments: toolArguments });
  }

  /** Sends the call's own arguments unless others are given, or cancels a call whose stream was cut off. */
  sendInput(given?: JsonObject): Promise<void> {
    const { call, madeUpArguments } = this.#subject;
    const { recorder, reach } = this.#options;
    const toolArguments = given ?? call.arguments;
    if (!given && madeUpArguments) recorder.record(madeUpArguments);
    if (!toolArguments) {
      recorder.record(CUT_OFF);
      return this.cancel(CUT_OFF_REASON);
    }
    this.#reach = reach;
    return this.bridge.sendToolInput({ arguments: toolArguments });
  }

  /** Calls the tool on the model's behalf, unless there is a result to take its place. */
  callTool(result: CallToolResult | undefined = this.#subject.result): Promise<CallOutcome> {
    const { gate, reach, recorder, clock } = this.#options;
    // Restore the reach here too, since some hosts have not sent the input by now.
    this.#reach = reach;
    return callTool(gate, { ...this.#subject, result }, recorder, {
      signal: this.#cancelled.signal,
      invents: !!clock,
    });
  }

  async sendOutcome({ result, failure }: CallOutcome): Promise<void> {
    if (failure !== undefined) return this.cancel(failure);
    if (result) return this.bridge.sendToolResult(result);
  }

  /**
   * Cancels the call on the server if it is under way. Tells the View too, if this host reports
   * cancellations.
   */
  async cancel(reason = CANCELLED_BY_USER): Promise<void> {
    this.#cancelled.abort(reason);
    if (this.#options.traits.cancellation && this.handshake.isDone)
      await this.bridge.sendToolCancelled({ reason });
  }

  /** The tools that the View itself offers, if it declares any. */
  async listViewTools(): Promise<Tool[]> {
    if (!this.bridge.getAppCapabilities()?.tools) return [];
    const pages = [await this.bridge.listTools({})];
    for (let cursor; pages.length < MAX_LIST_PAGES && (cursor = pages.at(-1)?.nextCursor);)
      pages.push(await this.bridge.listTools({ cursor }));
    return pages.flatMap(({ tools }) => tools);
  }

  /** Resolves on any reply, or when the time is up. The View stays until `remove`, but is cut off from the server. */
  async tearDown(timeoutMs?: number): Promise<void> {
    if (!this.handshake.wasSkipped)
      await Promise.allSettled([this.bridge.teardownResource({}, { timeout: timeoutMs })]);
    this.cutOff();
  }

  /** From now on the View may make only read-only calls, within these limits. */
  limitToExploring(limits: Caller["exploring"]): void {
    this.#exploring = limits;
    if (this.#reach === "consented") this.#reach = "read-only";
  }

  /** From now on the View may send no new call or request. */
  cutOff(): void {
    this.#reach = "nothing";
  }

  async kept(): Promise<Kept> {
    const { origin } = this.frame.proxy.options;
    // A View that hangs cannot say what it has stored.
    const stored = origin ? undefined : await atMost(HANG_MS, this.frame.probe.remote.stored());
    return {
      origin: this.#mayHaveStored ? origin : undefined,
      stored,
      viewState: this.context.current.viewState,
    };
  }

  remove(): void {
    if (this.#removed.signal.aborted) return;
    this.frame.proxy.remove();
    this.#end();
  }

  /**
   * Like `remove`, but keeps the proxy if the View has left nothing in it or on its origin. The View's next mount can
   * take it as `spare`, and then loads one frame instead of two and finds its scripts already compiled.
   */
  async vacate(): Promise<ProxyFrame | undefined> {
    const { proxy } = this.frame;
    const isUnused = !this.#mayHaveStored && !!proxy.options.origin && !this.guard.hangWatch.hangs;
    if (this.#removed.signal.aborted || !this.#isAttached || !isUnused) return void this.remove();
    this.#end();
    return (await proxy.vacate()) ? proxy : undefined;
  }

  #end(): void {
    this.#removed.abort();
    delete this.#options.container.dataset.displayMode;
    for (const connection of this.#connections.values()) connection.close();
    void this.bridge.close();
    this.guard.end();
  }
}
