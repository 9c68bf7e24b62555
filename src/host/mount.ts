import type { Tool } from "@modelcontextprotocol/client";
import {
  AppBridge,
  buildAllowAttribute,
  getViewDisplayModes,
  type McpUiDisplayMode,
  type McpUiHostContext,
  type McpUiTheme,
} from "@modelcontextprotocol/ext-apps/app-bridge";
import type { ProbeConfig, Stored } from "../probe/link";
import { contentSecurityPolicy } from "../profiles/csp";
import { dimensionsOf, type Setting } from "../profiles/setting";
import { SPEC_TRAITS, type Traits } from "../profiles/traits";
import { MAX_LIST_PAGES } from "../recording/limits";
import type { Reach, Scenario } from "../scenarios/scenario";
import type { Recorder } from "../trace/recorder";
import type { ViewResource } from "../trace/view-resource";
import type { JsonObject } from "../values/json";
import { randomId } from "../values/random";
import { callTool, type CallOutcome } from "./call-tool";
import type { Caller, Gate } from "./gate";
import { HOST_INFO } from "./host-info";
import { hostForProbe } from "./probe-host";
import { SandboxFrame, type EmptyProxy } from "./sandbox/frame";
import { Sizer, type Sizing } from "./sizer";
import type { Subject } from "./subject";
import { answerViewRequests, scriptedReplies, type Outside } from "./view-requests";

export interface MountOptions {
  container: HTMLElement;
  tool: Tool;
  view: ViewResource;
  setting: Setting;
  gate: Gate;
  recorder: Recorder;
  reach: Reach;
  sizing: Sizing;
  offline: boolean;
  clock?: ProbeConfig["clock"];
  answers?: Scenario["answers"];
  kept?: Kept;
  /** The calls of an earlier mount, which this one may have answered again. */
  replayable?: ReadonlySet<string>;
  ignore?: ProbeConfig["ignore"];
  /** By default, the specification's. A check plays a host's manners as steps instead. */
  manners?: Pick<Traits, "cancellation" | "contextChanges">;
  /** The frame waits for `attach`. */
  detached?: boolean;
  /** A proxy that is already in the container. */
  emptyProxy?: EmptyProxy;
  outside?: Outside;
}

/** What a View finds again when it is mounted a second time. */
export interface Kept {
  stored: Stored;
  viewState: McpUiHostContext["viewState"];
}

/** One View in one sandbox, from loading to removal: the host's side of the protocol. */
export class Mount {
  readonly bridge: AppBridge;
  readonly frame: SandboxFrame;
  readonly sizer: Sizer;
  /** The probe is listening. The View's own code may not have run yet. */
  readonly probeReady: Promise<void>;
  /** The handshake is complete. Nothing may be sent before. */
  readonly initialized: Promise<void>;
  shookHands = false;
  /** Those of the options, and the calls that it has made itself. */
  readonly replayable: Set<string>;
  readonly #stopListening: () => void;
  readonly #options: MountOptions;
  readonly #manners: NonNullable<MountOptions["manners"]>;
  #container: Setting["container"];
  #context: McpUiHostContext;
  #reach: Reach;

  constructor(options: MountOptions) {
    const { tool, view, setting, gate, recorder, reach, offline, clock, answers, kept } = options;
    const { csp } = view.meta;
    const { domains, allowances, permissions } = setting;
    const { displayMode = "inline" } = setting.context;
    options.container.dataset.displayMode = displayMode;
    this.#options = options;
    this.#manners = options.manners ?? SPEC_TRAITS;
    this.#container = setting.container;
    this.#reach = reach;
    this.replayable = new Set(options.replayable);
    this.#stopListening = gate.listen(recorder);
    this.#context = {
      ...setting.context,
      viewState: kept?.viewState ?? null,
      ...(setting.sendsToolInfo && { toolInfo: { tool } }),
      containerDimensions: this.#dimensions(displayMode),
    };

    let ready = (): void => {};
    this.probeReady = new Promise((resolve) => (ready = resolve));
    const setup = {
      policy: contentSecurityPolicy(domains, { offline, allowances }),
      allow: buildAllowAttribute(permissions),
      probe: {
        secret: randomId(),
        clock,
        fileName: view.name,
        stored: kept?.stored,
        ignore: options.ignore,
        sealed: reach === "nothing",
      },
    };
    const caller = (): Caller => ({ role: "app", reach: this.#reach, recorder, replayable: this.replayable });
    const probeHost = hostForProbe({ domains, offline, refuses: answers === "refusal", gate, caller });
    this.frame = new SandboxFrame(setup, recorder, { ...probeHost, ready }, options.emptyProxy);
    this.setAnswers(answers);
    this.sizer = new Sizer(this.frame, recorder, setting.container, options.sizing);
    if (displayMode !== "inline") this.sizer.fill(true);

    // Given a client, the bridge would pass calls straight through, around the gate.
    const bridge = new AppBridge(null, HOST_INFO, setting.capabilities, { hostContext: this.#context });
    this.bridge = bridge;
    // Also after a `ui/initialize` that was refused, as in hosts built on the official bridge.
    this.initialized = new Promise((resolve) => bridge.addEventListener("initialized", () => resolve()));
    void this.initialized.then(() => (this.shookHands = true));
    bridge.onsandboxready = () => {
      this.frame.configure();
      // A proxy that has served before may not have heard of its new width yet.
      if (clock) this.frame.setWidth(setting.container.width);
      this.frame.setColorScheme(this.#context.theme);
      void bridge.sendSandboxResourceReady({ html: view.html, csp, permissions });
    };
    bridge.onsizechange = ({ height }) => height !== undefined && this.sizer.report(height);
    bridge.onrequestdisplaymode = async ({ mode }) => ({ mode: this.setDisplayMode(mode) });
    bridge.onsetviewstate = async ({ state }) => {
      this.#context.viewState = state;
      return {};
    };
    answerViewRequests(bridge, gate, caller, options.outside);

    void bridge.connect(this.frame);
    if (!options.detached) this.attach();
  }

  attach(): void {
    if (!this.frame.element.isConnected) this.#options.container.append(this.frame.element);
  }

  setAnswers(answers: Scenario["answers"]): void {
    this.frame.preempt = scriptedReplies(this.#options.setting, answers);
  }

  get theme(): McpUiTheme {
    return this.#context.theme ?? "light";
  }

  get displayMode(): McpUiDisplayMode {
    return this.#context.displayMode ?? "inline";
  }

  async kept(): Promise<Kept> {
    return { stored: await this.frame.probe.stored(), viewState: this.#context.viewState };
  }

  sendPartial(toolArguments: JsonObject): Promise<void> {
    // The model may yet change its mind, so nothing that a partial provokes may have an effect.
    if (this.#reach === "consented") this.#reach = "read-only";
    return this.bridge.sendToolInputPartial({ arguments: toolArguments });
  }

  sendInput(toolArguments: JsonObject): Promise<void> {
    this.#reach = this.#options.reach;
    return this.bridge.sendToolInput({ arguments: toolArguments });
  }

  /** Calls the tool on the model's behalf. */
  callTool(subject: Subject): Promise<CallOutcome> {
    const { gate, reach, recorder } = this.#options;
    // Also in a host that has not sent the input yet.
    this.#reach = reach;
    return callTool(gate, subject, recorder);
  }

  async cancel(reason: string): Promise<void> {
    if (this.#manners.cancellation && this.shookHands) await this.bridge.sendToolCancelled({ reason });
  }

  /** The tools that the View itself offers, if it declares any. */
  async listViewTools(): Promise<Tool[]> {
    if (!this.bridge.getAppCapabilities()?.tools) return [];
    const pages = [await this.bridge.listTools({})];
    for (let cursor; pages.length < MAX_LIST_PAGES && (cursor = pages.at(-1)?.nextCursor);)
      pages.push(await this.bridge.listTools({ cursor }));
    return pages.flatMap(({ tools }) => tools);
  }

  changeContext(change: McpUiHostContext): void {
    this.#context = { ...this.#context, ...change };
    this.frame.setColorScheme(this.#context.theme);
    const { contextChanges } = this.#manners;
    if (contextChanges === "none") return;
    const told = contextChanges === "whole-context" ? this.#context : change;
    const notify = (): unknown => this.bridge.transport && this.bridge.sendHostContextChange(told);
    // Nothing may be sent before the handshake.
    if (this.shookHands) notify();
    else void this.initialized.then(notify);
  }

  setWidth(width: number): void {
    this.#options.container.style.width = `${width}px`;
    this.frame.setWidth(width);
    this.measure();
  }

  setContainer(container: Setting["container"]): void {
    this.#container = container;
    this.sizer.setContainer(container);
    this.measure();
  }

  /** Tells the View of its container, if that has changed. */
  measure(): void {
    const containerDimensions = this.#dimensions(this.displayMode);
    if (JSON.stringify(containerDimensions) !== JSON.stringify(this.#context.containerDimensions))
      this.changeContext({ containerDimensions });
  }

  /** Those that both sides support. */
  get displayModes(): McpUiDisplayMode[] {
    const declared = getViewDisplayModes(this.#options.view.meta, this.bridge.getAppCapabilities());
    return this.#options.setting.displayModes.filter((mode) => declared?.includes(mode) ?? true);
  }

  /** Switches if it can, and returns the mode that then holds. */
  setDisplayMode(mode: McpUiDisplayMode): McpUiDisplayMode {
    if (this.displayModes.includes(mode) && mode !== this.#context.displayMode) {
      this.#options.container.dataset.displayMode = mode;
      this.sizer.fill(mode !== "inline");
      this.changeContext({ displayMode: mode, containerDimensions: this.#dimensions(mode) });
    }
    return this.displayMode;
  }

  /** Resolves on any reply, or when the time is up. The View stays until `remove`, but is cut off from the server. */
  async tearDown(timeoutMs?: number): Promise<void> {
    await Promise.allSettled([this.bridge.teardownResource({}, { timeout: timeoutMs })]);
    this.#reach = "nothing";
  }

  remove(): void {
    this.#stopListening();
    delete this.#options.container.dataset.displayMode;
    void this.bridge.close();
  }

  #dimensions(mode: McpUiDisplayMode): McpUiHostContext["containerDimensions"] {
    const { container } = this.#options;
    const width = container.clientWidth;
    if (mode !== "inline") return { width, height: container.clientHeight };
    return dimensionsOf(this.#options.setting, { ...this.#container, width });
  }
}
