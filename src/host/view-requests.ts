import {
  ProtocolErrorCode,
  type JSONRPCMessage,
  type Progress,
  type ReadResourceResult,
} from "@modelcontextprotocol/client";
import type { AppBridge } from "@modelcontextprotocol/ext-apps/app-bridge";
import { supports } from "../profiles/capabilities";
import type { Setting } from "../profiles/setting";
import { REFUSAL_TEXT, type Scenario } from "../scenarios/scenario";
import { givenAnswer } from "../trace/given-answers";
import { DENIED, type Gate } from "./gate";
import type { Caller } from "./permissions";

const CANNED_REPLY = "This is a canned reply from Viewlab. No model was asked.";

/** Carries out the requests that leave the chat. */
export type LinkHandlers = Pick<AppBridge, "onopenlink" | "ondownloadfile">;

interface Options {
  gate: Gate;
  caller(): Caller;
  outside?: LinkHandlers;
  /** Aborted when the View is removed. */
  removed: AbortSignal;
}

/**
 * Answers the View's requests to the server and the chat. Chat messages are accepted, but only recorded in
 * the Trace. The same goes for links and downloads, unless `outside` handles them.
 */
export function answerViewRequests(bridge: AppBridge, { gate, caller, outside, removed }: Options): void {
  bridge.oncalltool = (params, { mcpReq }) => {
    const progressToken = params._meta?.progressToken;
    function onprogress(progress: Progress): void {
      const notification = { method: "notifications/progress", params: { ...progress, progressToken } };
      if (!removed.aborted) void mcpReq.notify(notification);
    }
    // The bridge also aborts a call when the View is removed, but a last save must then still go through.
    const cancelled = new AbortController();
    const cancel = (): unknown => removed.aborted || cancelled.abort(mcpReq.signal.reason);
    if (mcpReq.signal.aborted) cancel();
    mcpReq.signal.addEventListener("abort", cancel);
    const callOptions = { signal: cancelled.signal, ...(progressToken !== undefined && { onprogress }) };
    return gate.callTool(params, caller(), callOptions);
  };
  bridge.setRequestHandler("tools/list", async () => ({ tools: await gate.toolsForView(caller().recorder) }));
  bridge.onreadresource = async ({ uri }) =>
    (givenAnswer(caller().given, uri) as ReadResourceResult | undefined) ??
    gate.read(`resources/read ${uri}`, caller(), (client, options) => client.readResource({ uri }, options));
  bridge.onlistresources = () =>
    gate.read("resources/list", caller(), (client, options) => client.listResources(undefined, options));
  bridge.onlistresourcetemplates = () =>
    gate.read("resources/templates/list", caller(), (client, options) =>
      client.listResourceTemplates(undefined, options),
    );
  bridge.onlistprompts = () =>
    gate.read("prompts/list", caller(), (client, options) => client.listPrompts(undefined, options));

  const accept = async (): Promise<Record<string, never>> => ({});
  bridge.onmessage = accept;
  bridge.onupdatemodelcontext = accept;
  bridge.onopenlink = outside?.onopenlink ?? accept;
  bridge.ondownloadfile = outside?.ondownloadfile ?? accept;
  bridge.oncreatesamplingmessage = async () => ({
    role: "assistant",
    model: "viewlab-canned",
    content: { type: "text", text: CANNED_REPLY },
    stopReason: "endTurn",
  });
}

/** Replies to the requests that this host does not serve, or that the scenario answers by itself. */
export function scriptedReplies(
  setting: Setting,
  answers: Scenario["answers"],
): (message: JSONRPCMessage) => JSONRPCMessage | undefined {
  // Each scripted answer is used only once, or a long poll would spin on it.
  const unused = new Map(typeof answers === "object" ? Object.entries(answers) : []);
  const failure = { isError: true, content: [{ type: "text", text: REFUSAL_TEXT }] };

  return (message) => {
    if (!("method" in message && "id" in message) || ["ui/initialize", "ping"].includes(message.method))
      return undefined;
    const envelope = { jsonrpc: "2.0", id: message.id } as const;
    if (!supports(setting, message.method))
      return { ...envelope, error: { code: ProtocolErrorCode.MethodNotFound, message: "Method not found" } };
    if (answers === "refusal") return { ...envelope, error: { code: DENIED, message: REFUSAL_TEXT } };
    if (message.method !== "tools/call") return undefined;

    const name = String(message.params?.name);
    const result = answers === "failure" ? failure : unused.get(name);
    unused.delete(name);
    return result && { ...envelope, result };
  };
}
