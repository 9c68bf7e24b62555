import { dig, listAt, stringAt } from "../../values/json";
import type { StreamedCall } from "../call-log";
import { errorIn } from "../provider-error";
import type { Dialect } from "./dialect";

const CALL_ITEMS: unknown[] = ["function_call", "mcp_call"];

export const openAiResponses: Dialect = {
  name: "OpenAI Responses",
  recognizes: (event) =>
    /^response\./.test(stringAt(event, "type") ?? "") || dig(event, "object") === "response",
  reader(log) {
    /**
     * Each call is stored under both its item id and its position, since gateways may drop or rewrite either.
     */
    const items = new Map<unknown, StreamedCall>();

    function start(item: unknown, position?: unknown): StreamedCall | undefined {
      if (!CALL_ITEMS.includes(dig(item, "type"))) return undefined;
      const call = log.start(stringAt(item, "name"), stringAt(item, "call_id"));
      for (const key of [dig(item, "id"), position]) if (key !== undefined) items.set(key, call);
      return call;
    }

    function finish(item: unknown, call: StreamedCall | undefined): void {
      const [type, output, error] = ["type", "output", "error"].map((key) => dig(item, key));
      if (type === "function_call_output") return log.answer(log.withId(dig(item, "call_id")), output);
      if (!call || !CALL_ITEMS.includes(type)) return;
      log.end(call, dig(item, "arguments"));
      if (dig(item, "status") === "incomplete") call.ended = false;
      if (error ?? output) log.answer(call, error ?? output, !!error);
    }

    return (event) => {
      const [item, position] = [dig(event, "item"), dig(event, "output_index")];
      const call = items.get(dig(event, "item_id") ?? dig(item, "id")) ?? items.get(position);
      switch (stringAt(event, "type")?.replace(/(function|mcp)_call_/, "")) {
        case "response.created":
          return items.clear();
        case "response.output_item.added":
          return void start(item, position);
        case "response.arguments.delta":
          return log.append(call, stringAt(event, "delta"));
        case "response.arguments.done":
          return log.end(call, dig(event, "arguments"));
        case "response.output_item.done":
          return finish(item, call ?? start(item, position));
        case undefined:
        case "response.completed":
        case "response.incomplete":
        case "response.failed": {
          const response = dig(event, "response") ?? event;
          if (items.size === 0) for (const whole of listAt(response, "output")) finish(whole, start(whole));
          log.fail(errorIn(response));
          return items.clear();
        }
      }
    };
  },
};
