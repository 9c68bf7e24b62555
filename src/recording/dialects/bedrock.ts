import { dig, isObject, listAt, stringAt } from "../../values/json";
import type { StreamedCall } from "../call-log";
import type { Dialect } from "./dialect";

const EVENT_NAME = /^(messageSt(art|op)|contentBlock(Start|Delta|Stop)|\w+Exception)$/;

const CUT_OFF: unknown[] = [
  "max_tokens",
  "model_context_window_exceeded",
  "guardrail_intervened",
  "content_filtered",
  "malformed_model_output",
  "malformed_tool_use",
];

/** An event is an object with its name as a key. */
function nameOf(event: unknown): string | undefined {
  if (!isObject(event)) return undefined;
  if ("stopReason" in event && isObject(event.output)) return "output";
  return Object.keys(event).find((key) => EVENT_NAME.test(key) && isObject(event[key]));
}

export const bedrock: Dialect = {
  name: "Bedrock Converse",
  recognizes: (event) => nameOf(event) !== undefined,
  reader(log) {
    const calls = new Map<unknown, StreamedCall | undefined>();
    const results = new Map<unknown, unknown[]>();
    let latest: StreamedCall | undefined;
    const start = (toolUse: unknown): StreamedCall | undefined =>
      toolUse ? log.start(stringAt(toolUse, "name"), stringAt(toolUse, "toolUseId")) : undefined;

    return (event) => {
      const name = nameOf(event) ?? "";
      const body = dig(event, name);
      const index = dig(body, "contentBlockIndex");
      switch (name) {
        case "contentBlockStart": {
          calls.set(index, (latest = start(dig(body, "start", "toolUse"))));
          const result = dig(body, "start", "toolResult");
          results.set(index, []);
          const failed = dig(result, "status") === "error";
          return log.answer(log.withId(dig(result, "toolUseId")), results.get(index), failed);
        }
        case "contentBlockDelta":
          for (const block of listAt(body, "delta", "toolResult")) results.get(index)?.push(block);
          // Text blocks have no start event.
          latest = calls.get(index);
          return log.append(latest, stringAt(body, "delta", "toolUse", "input"));
        case "contentBlockStop":
          return log.end(calls.get(index));
        case "messageStart":
        case "messageStop":
          if (latest && CUT_OFF.includes(dig(body, "stopReason"))) latest.ended = false;
          latest = undefined;
          return calls.clear();
        case "output":
          for (const block of listAt(body, "message", "content"))
            log.end(start(dig(block, "toolUse")), dig(block, "toolUse", "input"));
          return;
        default:
          return log.fail(stringAt(body, "message") ?? name);
      }
    };
  },
};
