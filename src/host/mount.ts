import type { CallToolResult, Tool } from "@modelcontextprotocol/client";
import {
  AppBridge,
  buildAllowAttribute,
  getViewDisplayModes,
  type McpUiDisplayMode,
  type McpUiHostContext,
} from "@modelcontextprotocol/ext-apps/app-bridge";
import type { ProbeConfig } from "../probe/link";
import { contentSecurityPolicy, type PolicyOptions } from "../profiles/csp";
import type { Profile } from "../profiles/profile";
import type { JsonObject } from "../recording/json";
import type { Reach } from "../scenarios/scenario";
import type { Recorder } from "../trace/recorder";
import type { ViewResource } from "../trace/view-resource";
import type { Caller, Gate } from "./gate";
import { HOST_INFO } from "./host-info";
import { hostForProbe } from "./probe-host";
import { SandboxFrame } from "./sandbox/frame";
import { Sizer, type Sizing } from "./sizer";
import { answerViewRequests } from "./view-requests";

export interface MountOptions {
  container: HTMLElement;
  tool: Tool;
  view: ViewResource;
  profile: Profile;
  gate: Gate;
  recorder: Recorder;
  reach: Reach;
  sizing: Sizing;
  policy?: PolicyOptions;
  clock?: ProbeConfig["clock"];
  context?: McpUiHostContext;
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
  readonly #options: MountOptions;
  #context: McpUiHostContext;
  #reach: Reach;

  constructor(options: MountOptions) {
    const { container, tool, view, profile, gate, recorder, sizing, clock } = options;
    const { csp, permissions } = view.meta;
    this.#options = options;
    this.#reach = options.reach;
    this.#context = {
      ...profile.context,
      ...options.context,
      toolInfo: { tool },
      containerDimensions: this.#dimensions("inline"),
    };

    let ready = (): void => {};
    this.probeReady = new Promise((resolve) => (ready = resolve));
    const setup = {
      policy: contentSecurityPolicy(csp, options.policy),
      allow: buildAllowAttribute(permissions),
      probe: { secret: crypto.getRandomValues(new Uint32Array(4)).join("-"), clock },
    };
    const caller = (): Caller => this.#caller("app");
    const probeHost = hostForProbe({ csp, offline: options.policy?.offline ?? false, gate, caller });
    this.frame = new SandboxFrame(setup, recorder, { ...probeHost, ready });
    this.sizer = new Sizer(this.frame, recorder, sizing);

    // Given a client, the bridge would pass calls straight through, around the gate.
    const bridge = new AppBridge(null, HOST_INFO, profile.capabilities, { hostContext: this.#context });
    this.bridge = bridge;
    this.initialized = new Promise((resolve) =>
      bridge.addEventListener("initialized", () => bridge.getAppVersion() && resolve()),
    );
    bridge.onsandboxready = () => {
      this.frame.configure();
      this.frame.setColorScheme(this.#context.theme);
      void bridge.sendSandboxResourceReady({ html: view.html, csp, permissions });
    };
    bridge.onsizechange = ({ height }) => height !== undefined && this.sizer.report(height);
    bridge.onrequestdisplaymode = async ({ mode }) => ({ mode: this.setDisplayMode(mode) });
    answerViewRequests(bridge, gate, caller);

    void bridge.connect(this.frame);
    container.append(this.frame.element);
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
  callTool(toolArguments: JsonObject): Promise<CallToolResult> {
    const { gate, tool } = this.#options;
    return gate.callTool({ name: tool.name, arguments: toolArguments }, this.#caller("model"));
  }

  /** The tools that the View itself offers, if it declares any. */
  async listViewTools(): Promise<Tool[]> {
    return this.bridge.getAppCapabilities()?.tools ? (await this.bridge.listTools({})).tools : [];
  }

  changeContext(change: McpUiHostContext): void {
    this.#context = { ...this.#context, ...change };
    this.frame.setColorScheme(this.#context.theme);
    // The bridge would notify at once, and nothing may be sent before the handshake.
    void this.initialized.then(() => this.bridge.transport && this.bridge.setHostContext(this.#context));
  }

  /** Switches if both sides support the mode, and returns the one that then holds. */
  setDisplayMode(mode: McpUiDisplayMode): McpUiDisplayMode {
    const declared = getViewDisplayModes(this.#options.view.meta, this.bridge.getAppCapabilities());
    if (this.#context.availableDisplayModes?.includes(mode) && (declared?.includes(mode) ?? true)) {
      this.#options.container.dataset.displayMode = mode;
      this.sizer.fill(mode !== "inline");
      this.changeContext({ displayMode: mode, containerDimensions: this.#dimensions(mode) });
    }
    return this.#context.displayMode ?? "inline";
  }

  /** Resolves on any reply, or when the time is up. The View stays until `remove`, but is cut off from the server. */
  async tearDown(timeoutMs?: number): Promise<void> {
    await Promise.allSettled([this.bridge.teardownResource({}, { timeout: timeoutMs })]);
    this.#reach = "nothing";
  }

  remove(): void {
    delete this.#options.container.dataset.displayMode;
    void this.bridge.close();
  }

  #dimensions(mode: McpUiDisplayMode): McpUiHostContext["containerDimensions"] {
    const { container, sizing } = this.#options;
    const width = container.clientWidth;
    if (mode !== "inline") return { width, height: container.clientHeight };
    return sizing.maxHeight === undefined ? { width } : { width, maxHeight: sizing.maxHeight };
  }

  #caller(role: Caller["role"]): Caller {
    return { role, reach: this.#reach, recorder: this.#options.recorder };
  }
}
