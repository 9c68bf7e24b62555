import { dig, listAt, stringAt } from "../../values/json";
import type { CallLog, StreamedCall } from "../call-log";
import type { Dialect } from "./dialect";

const CUT_OFF: unknown[] = [
  "max_tokens",
  "model_context_window_exceeded",
  "refusal",
  "server_timeout",
  "schema_enforcement_failed",
];

/** Reads a block that is a call or a result. Server-side tools add a prefix to both types. */
export function readBlock(log: CallLog, block: unknown): StreamedCall | undefined {
  const type = stringAt(block, "type") ?? "";
  if (type.endsWith("tool_use")) return log.start(stringAt(block, "name"), stringAt(block, "id"));
  if (!type.endsWith("tool_result")) return undefined;
  const failed = dig(block, "is_error") === true || stringAt(block, "content", "type")?.endsWith("_error");
  log.answer(log.withId(dig(block, "tool_use_id")), dig(block, "content"), failed);
  return undefined;
}

export const anthropic: Dialect = {
  name: "Anthropic Messages",
  recognizes: (event) =>
    /^(message|content_block)_(start|delta|stop)$/.test(stringAt(event, "type") ?? "") ||
    (dig(event, "type") === "message" && dig(event, "stop_reason") !== undefined),
  reader(log) {
    const blocks = new Map<unknown, { call?: StreamedCall; input: unknown }>();
    let latest: StreamedCall | undefined;
    return (event) => {
      const index = dig(event, "index");
      const block = blocks.get(index);
      switch (dig(event, "type")) {
        case "message":
        case "message_start":
          for (const whole of listAt(dig(event, "message") ?? event, "content"))
            log.end(readBlock(log, whole), dig(whole, "input"));
          break;
        case "content_block_start":
          // A fallback block means that the model refused partway through, and another model takes over.
          if (latest && dig(event, "content_block", "type") === "fallback") latest.ended = false;
          latest = readBlock(log, dig(event, "content_block"));
          // `input` is an empty placeholder when deltas follow, and the real thing in programmatic calls.
          blocks.set(index, { call: latest, input: dig(event, "content_block", "input") });
          break;
        case "content_block_delta":
          if (!block || block.call) log.append(block?.call, stringAt(event, "delta", "partial_json"));
          break;
        case "content_block_stop":
          log.end(block?.call, block?.input);
          break;
        case "message_delta":
          if (latest && CUT_OFF.includes(dig(event, "delta", "stop_reason"))) latest.ended = false;
          latest = undefined;
          break;
      }
    };
  },
};
