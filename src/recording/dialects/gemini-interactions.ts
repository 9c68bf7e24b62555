import { dig, stringAt } from "../../values/json";
import type { StreamedCall } from "../call-log";
import type { Dialect } from "./dialect";

export const geminiInteractions: Dialect = {
  name: "Gemini Interactions",
  recognizes: (event) => /^(interaction|step)\.\w+$/.test(stringAt(event, "event_type") ?? ""),
  reader(log) {
    const steps = new Map<unknown, { call?: StreamedCall; step: unknown }>();
    return (event) => {
      const index = dig(event, "index");
      const open = steps.get(index);
      switch (dig(event, "event_type")) {
        case "step.start": {
          const step = dig(event, "step");
          const isCall = dig(step, "type") === "function_call";
          const call = isCall ? log.start(stringAt(step, "name"), stringAt(step, "id")) : undefined;
          return void steps.set(index, { call, step });
        }
        case "step.delta":
          if (!open || open.call) log.append(open?.call, stringAt(event, "delta", "arguments"));
          return;
        case "step.stop":
          // `arguments` at the start is an empty placeholder when deltas follow.
          return log.end(open?.call, dig(open?.step, "arguments"));
      }
    };
  },
};
