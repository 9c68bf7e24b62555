// Implements ChatGPT's `window.openai` on top of the same session. Each call becomes the equivalent MCP Apps
// message, and each property follows what the host has sent.
import type { JSONRPCMessage } from "@modelcontextprotocol/client";
import type { McpUiHostContext } from "@modelcontextprotocol/ext-apps/app-bridge";
import { standIn } from "../trace/departure";
import { methodOf, paramsOf } from "../trace/queries";
import type { Recorder } from "../trace/recorder";
import type { TraceEvent } from "../trace/trace";
import { dig, type JsonObject } from "../values/json";
import type { ViewFrame } from "./sandbox/view-frame";

type Message = [method: string, params: JsonObject];

const SET_STATE = "ui/set-view-state";
const MESSAGES: Record<string, ((...args: unknown[]) => Message) | undefined> = {
  callTool: (name, input) => ["tools/call", { name, arguments: input ?? {} }],
  sendFollowUpMessage: (given) => [
    "ui/message",
    { role: "user", content: [{ type: "text", text: dig(given, "prompt") }] },
  ],
  requestDisplayMode: (given) => ["ui/request-display-mode", { mode: dig(given, "mode") }],
  openExternal: (given) => ["ui/open-link", { url: dig(given, "href") }],
  setWidgetState: (state) => [SET_STATE, { state }],
  notifyIntrinsicHeight: (height) => ["ui/notifications/size-changed", { height }],
  requestClose: () => ["ui/notifications/request-teardown", {}],
};
/**
 * These methods have no equivalent in MCP Apps. The ignored ones do nothing here, and the refused ones throw.
 */
const IGNORED = ["requestModal", "setOpenInAppUrl"];
const REFUSED = ["uploadFile", "getFileDownloadUrl", "requestCheckout"];

export const OPENAI_METHODS = [...Object.keys(MESSAGES), ...IGNORED, ...REFUSED];

export function initialGlobals(context: McpUiHostContext): JsonObject {
  const nothingYet = { toolInput: null, toolOutput: null, toolResponseMetadata: null };
  return { ...nothingYet, ...globalsOf(context), widgetState: context.viewState ?? null };
}

function globalsOf(context: McpUiHostContext): JsonObject {
  const { theme, locale, displayMode, containerDimensions, platform, deviceCapabilities } = context;
  return {
    theme,
    locale,
    displayMode,
    view: { mode: displayMode },
    maxHeight: dig(containerDimensions, "maxHeight") ?? dig(containerDimensions, "height"),
    safeArea: { insets: context.safeAreaInsets },
    userAgent: {
      device: { type: platform === "mobile" ? "mobile" : "desktop" },
      capabilities: deviceCapabilities,
    },
  };
}

interface Options {
  frame: ViewFrame;
  recorder: Recorder;
  context(): McpUiHostContext;
  setState(state: unknown): void;
}

export class OpenaiBridge {
  readonly #options: Options;
  #contextGlobals: JsonObject;
  #lastId = 0;

  constructor(options: Options) {
    this.#options = options;
    this.#contextGlobals = globalsOf(options.context());
    options.recorder.subscribe((event) => this.#follow(event));
  }

  async call(name: string, args: unknown[]): Promise<unknown> {
    const { frame, recorder, setState } = this.#options;
    const [method, params] = MESSAGES[name]?.(...args) ?? [];
    if (!method) {
      const text = `The View calls window.openai.${name}, which Viewlab does not have. Try that in ChatGPT.`;
      recorder.record(standIn("answers", text));
      if (REFUSED.includes(name)) throw new Error(text);
      return undefined;
    }
    const id = `openai-${++this.#lastId}`;
    const message = { jsonrpc: "2.0", ...(!method.includes("notifications/") && { id }), method, params };
    // ChatGPT keeps this state whether or not it offers view state to MCP Apps.
    const keepsState = method === SET_STATE;
    if (keepsState) setState(args[0]);
    const ownReply = keepsState ? ({ jsonrpc: "2.0", id, result: {} } as const) : undefined;
    const reply = await frame.takeFromOpenai(message as JSONRPCMessage, ownReply);
    if (reply && "error" in reply) throw new Error(reply.error.message);
    return dig(reply, "result");
  }

  #follow(event: TraceEvent): void {
    if (event.kind !== "message" || event.to !== "view") return;
    const changed = this.#changedBy(methodOf(event), paramsOf(event));
    if (Object.keys(changed).length > 0) this.#options.frame.probe.tell.setOpenaiGlobals(changed);
  }

  #changedBy(method: string | undefined, params: unknown): JsonObject {
    if (method === "ui/notifications/tool-input") return { toolInput: dig(params, "arguments") };
    if (method === "ui/notifications/tool-result") {
      // Some Views read the result's `_meta` directly from this value, and others through these two fields.
      const metadata = {
        ...(dig(params, "_meta") as object),
        call_tool_result: params,
        mcp_tool_result: params,
      };
      return { toolOutput: dig(params, "structuredContent") ?? null, toolResponseMetadata: metadata };
    }
    if (method !== "ui/notifications/host-context-changed") return {};
    const before = this.#contextGlobals;
    this.#contextGlobals = globalsOf(this.#options.context());
    const differs = ([name, value]: [string, unknown]): boolean =>
      JSON.stringify(value) !== JSON.stringify(before[name]);
    return Object.fromEntries(Object.entries(this.#contextGlobals).filter(differs));
  }
}
