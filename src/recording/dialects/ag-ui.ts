import { dig, numberAt, stringAt } from "../../values/json";
import type { StreamedCall } from "../call-log";
import type { Dialect } from "./dialect";

/**
 * Timestamps in this range are seconds since 1970, as some servers send. As milliseconds they would fall in
 * 1970.
 */
const EPOCH_SECONDS = { from: 1e9, to: 1e10 };

function timeOf(event: unknown): number | undefined {
  const stamp = numberAt(event, "timestamp");
  if (stamp === undefined || stamp < EPOCH_SECONDS.from || stamp > EPOCH_SECONDS.to) return stamp;
  // Whole seconds are too coarse to pace deltas by.
  return Number.isInteger(stamp) ? undefined : stamp * 1000;
}

export const agUi: Dialect = {
  name: "AG-UI",
  recognizes: (event) => /^(RUN|TOOL_CALL|TEXT_MESSAGE)_[A-Z]+$/.test(stringAt(event, "type") ?? ""),
  reader(log) {
    /**
     * The call that `TOOL_CALL_CHUNK` events are writing. That shorthand has no end event, and may omit the
     * id.
     */
    let chunked: StreamedCall | undefined;
    return (event) => {
      log.nowMs ??= timeOf(event);
      const [id, name] = [stringAt(event, "toolCallId"), stringAt(event, "toolCallName")];
      const call = log.withId(id);
      switch (dig(event, "type")) {
        case "TOOL_CALL_START":
          return void log.start(name, id);
        case "TOOL_CALL_ARGS":
          return log.append(call, stringAt(event, "delta"));
        case "TOOL_CALL_CHUNK": {
          const known = id ? call : chunked;
          const next = name && (!known || known.result) ? log.start(name, id) : known;
          if (next !== chunked) log.end(chunked);
          return log.append((chunked = next), stringAt(event, "delta"));
        }
        case "TOOL_CALL_END":
          return log.end(call);
        case "TOOL_CALL_RESULT":
          log.answer(call, dig(event, "content"));
          return log.end(call);
        case "RUN_FINISHED":
          return log.end(chunked);
        case "RUN_ERROR":
          return log.fail(stringAt(event, "message") ?? stringAt(event, "code") ?? "RUN_ERROR");
      }
    };
  },
};
