import { dig, isObject, listAt, stringAt } from "../json";
import type { Dialect, StreamedCall } from "./dialect";

const CALL_BLOCKS = ["tool_use", "server_tool_use", "mcp_tool_use"];

function callIn(block: unknown, ended: boolean): StreamedCall | undefined {
  if (!CALL_BLOCKS.includes(stringAt(block, "type") ?? "")) return undefined;
  // `input` is an empty placeholder when deltas follow, and the real thing in programmatic calls.
  const input = dig(block, "input");
  const whole = isObject(input) && Object.keys(input).length > 0 ? input : undefined;
  return { name: stringAt(block, "name") ?? "", fragments: [], ended, whole };
}

export const anthropic: Dialect = {
  name: "Anthropic Messages",
  recognizes: (event) => /^(message|content_block)_(start|delta|stop)$/.test(stringAt(event, "type") ?? ""),
  calls(events) {
    const calls: (StreamedCall | undefined)[] = [];
    const openBlocks = new Map<unknown, StreamedCall | undefined>();
    for (const event of events) {
      const index = dig(event, "index");
      const open = openBlocks.get(index);
      switch (dig(event, "type")) {
        case "message_start":
          openBlocks.clear();
          for (const block of listAt(event, "message", "content")) calls.push(callIn(block, true));
          break;
        case "content_block_start":
          calls.push(callIn(dig(event, "content_block"), false));
          openBlocks.set(index, calls.at(-1));
          break;
        case "content_block_delta":
          open?.fragments.push(stringAt(event, "delta", "partial_json") ?? "");
          break;
        case "content_block_stop":
          if (open) open.ended = true;
          break;
      }
    }
    return calls.filter((call) => call !== undefined);
  },
};
