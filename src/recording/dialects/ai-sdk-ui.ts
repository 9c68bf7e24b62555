import { dig, stringAt } from "../../values/json";
import type { Dialect } from "./dialect";

const EVENT_TYPE =
  /^(tool-(input|output|approval)-\w+|(start|finish)(-step)?|(text|reasoning)-(start|delta|end))$/;

export const aiSdkUi: Dialect = {
  name: "the AI SDK's UI stream",
  recognizes: (event) => EVENT_TYPE.test(stringAt(event, "type") ?? ""),
  reader: (log) => (event) => {
    const [id, name] = [stringAt(event, "toolCallId"), stringAt(event, "toolName")];
    const call = log.withId(id);
    const type = dig(event, "type");
    switch (type) {
      case "tool-input-start":
        return void log.start(name, id);
      case "tool-input-delta":
        return log.append(call, stringAt(event, "inputTextDelta"));
      case "tool-input-available":
      case "tool-input-error": {
        // A call that was not streamed has no start, and may reuse the id of one that has been answered.
        const given = call && !call.result ? call : log.start(name, id);
        given.name ||= name ?? "";
        if (type === "tool-input-error") log.answer(given, dig(event, "errorText"), true);
        return log.end(given, dig(event, "input"));
      }
      // Adapters may omit tool-input-available, which leaves these as the only sign of the end.
      case "tool-approval-request":
        return log.end(call);
      case "tool-output-available":
        log.answer(call, dig(event, "output"));
        return log.end(call);
      case "tool-output-error":
        return log.answer(call, dig(event, "errorText"), true);
    }
  },
};
