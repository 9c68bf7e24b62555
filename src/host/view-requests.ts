import type { AppBridge } from "@modelcontextprotocol/ext-apps/app-bridge";
import type { Caller, Gate } from "./gate";

const CANNED_REPLY = "This is a canned reply from Viewlab. No model was asked.";

/**
 * Answers what a View may ask of the server or the chat. Messages, links and downloads are accepted and go no
 * further than the Trace.
 */
export function answerViewRequests(bridge: AppBridge, gate: Gate, caller: () => Caller): void {
  bridge.oncalltool = (params) => gate.callTool(params, caller());
  bridge.setRequestHandler("tools/list", () => ({ tools: gate.toolsForView }));
  bridge.onreadresource = ({ uri }) =>
    gate.read(`resources/read ${uri}`, caller(), (client) => client.readResource({ uri }));
  bridge.onlistresources = () => gate.read("resources/list", caller(), (client) => client.listResources());
  bridge.onlistresourcetemplates = () =>
    gate.read("resources/templates/list", caller(), (client) => client.listResourceTemplates());
  bridge.onlistprompts = () => gate.read("prompts/list", caller(), (client) => client.listPrompts());

  const accept = async (): Promise<Record<string, never>> => ({});
  bridge.onmessage = accept;
  bridge.onupdatemodelcontext = accept;
  bridge.onsetviewstate = accept;
  bridge.onopenlink = accept;
  bridge.ondownloadfile = accept;
  bridge.oncreatesamplingmessage = async () => ({
    role: "assistant",
    model: "viewlab-canned",
    content: { type: "text", text: CANNED_REPLY },
    stopReason: "endTurn",
  });
}
