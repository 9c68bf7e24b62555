import { dig, listAt, stringAt } from "../../values/json";
import { errorIn } from "../provider-error";
import { anthropic, readBlock } from "./anthropic";
import type { Dialect } from "./dialect";

export const claudeCode: Dialect = {
  name: "Claude Code",
  recognizes: (event) =>
    dig(event, "type") === "stream_event" ||
    (/^(assistant|user|system|result)$/.test(stringAt(event, "type") ?? "") &&
      ["session_id", "message", "subtype"].some((key) => dig(event, key) !== undefined)),
  reader(log) {
    // Subagents stream side by side, and each numbers its own blocks.
    const agents = new Map<unknown, (event: unknown) => void>();
    return (line) => {
      if (dig(line, "type") === "stream_event") {
        const agent = dig(line, "parent_tool_use_id") ?? null;
        const read = agents.get(agent) ?? anthropic.reader(log);
        agents.set(agent, read);
        read(dig(line, "event"));
        log.fail(errorIn(dig(line, "event")));
      }
      // Each streamed block is repeated whole. Without --include-partial-messages, only the whole block
      // comes.
      for (const block of listAt(line, "message", "content"))
        log.end(log.withId(dig(block, "id")) ?? readBlock(log, block), dig(block, "input"));
      if (dig(line, "is_error") === true)
        log.fail(stringAt(line, "result") ?? stringAt(line, "errors", 0) ?? stringAt(line, "subtype"));
    };
  },
};
