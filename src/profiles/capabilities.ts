import type { McpUiHostCapabilities } from "@modelcontextprotocol/ext-apps/app-bridge";
import type { Setting } from "./setting";

const CAPABILITY_BY_METHOD = new Map<string | undefined, keyof McpUiHostCapabilities>([
  ["tools/call", "serverTools"],
  ["tools/list", "serverTools"],
  ["resources/read", "serverResources"],
  ["resources/list", "serverResources"],
  ["resources/templates/list", "serverResources"],
  ["ui/open-link", "openLinks"],
  ["ui/download-file", "downloadFile"],
  ["ui/message", "message"],
  ["ui/update-model-context", "updateModelContext"],
  ["ui/set-view-state", "viewState"],
  ["sampling/createMessage", "sampling"],
  ["notifications/message", "logging"],
]);

export function capabilityFor(method: string | undefined): keyof McpUiHostCapabilities | undefined {
  return CAPABILITY_BY_METHOD.get(method);
}

export function supports({ capabilities, unadvertised }: Setting, method: string | undefined): boolean {
  const capability = capabilityFor(method);
  return !capability || capability in capabilities || unadvertised.includes(capability);
}
