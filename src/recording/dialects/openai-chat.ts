import { dig, isObject, listAt, stringAt } from "../json";
import type { Dialect, StreamedCall } from "./dialect";

type OpenCalls = Map<unknown, { id?: string; call: StreamedCall }>;

export const openAiChat: Dialect = {
  name: "OpenAI Chat Completions",
  recognizes: (event) => isObject(dig(event, "choices", 0, "delta")),
  calls(events) {
    const calls: StreamedCall[] = [];
    const openByChoice = new Map<unknown, OpenCalls>();

    for (const choice of events.flatMap((event) => listAt(event, "choices"))) {
      const open: OpenCalls = openByChoice.get(dig(choice, "index")) ?? new Map();
      openByChoice.set(dig(choice, "index"), open);

      for (const entry of listAt(choice, "delta", "tool_calls")) {
        const id = stringAt(entry, "id");
        const name = stringAt(entry, "function", "name") ?? "";
        let slot = open.get(dig(entry, "index"));
        // Some providers omit or reuse the index, so a named entry with a new id starts a call too.
        if (!slot || (id && name && slot.id && id !== slot.id)) {
          if (slot) slot.call.ended = true;
          slot = { id, call: { name, fragments: [], ended: false } };
          open.set(dig(entry, "index"), slot);
          calls.push(slot.call);
        }
        slot.call.name ||= name;
        const piece = dig(entry, "function", "arguments");
        if (isObject(piece)) slot.call.whole = piece;
        else if (typeof piece === "string") slot.call.fragments.push(piece);
      }

      const finishReason = stringAt(choice, "finish_reason");
      if (!finishReason) continue;
      const cutOff = ["length", "content_filter", "error"].includes(finishReason) ? calls.at(-1) : undefined;
      for (const { call } of open.values()) call.ended = call !== cutOff;
      open.clear();
    }
    return calls;
  },
};
