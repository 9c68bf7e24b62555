import type { McpUiHostCapabilities, McpUiHostContext } from "@modelcontextprotocol/ext-apps/app-bridge";

/** What a host offers a View. */
export interface Profile {
  id: string;
  capabilities: McpUiHostCapabilities;
  context: McpUiHostContext;
  /** The inline container. Its height is flexible, up to the maximum. */
  container: { width: number; maxHeight: number };
}
