// Writes the events that each provider would send, and frames them.
import { EventStreamCodec } from "@smithy/core/event-streams";

export const anthropic = {
  start: (index, name, input = {}) => ({
    type: "content_block_start",
    index,
    content_block: { type: "tool_use", id: `id${index}`, name, input },
  }),
  delta: (index, text) => ({
    type: "content_block_delta",
    index,
    delta: { type: "input_json_delta", partial_json: text },
  }),
  stop: (index) => ({ type: "content_block_stop", index }),
};

export const chunk = (entry, finish) => ({
  choices: [{ index: 0, delta: { tool_calls: entry && [entry] }, finish_reason: finish }],
});
export const piece = (index, text, name, id) => chunk({ index, id, function: { name, arguments: text } });

const inClaudeCode = (write) => (index, text) => ({ type: "stream_event", event: write(index, text) });

/** For each dialect that streams text: a call's start, a delta, its end, and the provider's error. */
export const WRITERS = {
  anthropic: { ...anthropic, error: (message) => ({ type: "error", error: { type: "api_error", message } }) },
  "claude-code": {
    start: inClaudeCode(anthropic.start),
    delta: inClaudeCode(anthropic.delta),
    stop: inClaudeCode(anthropic.stop),
    error: (result) => ({ type: "result", subtype: "success", is_error: true, result }),
  },
  "openai-chat": {
    start: (index, name) => piece(index, "", name, `id${index}`),
    delta: piece,
    stop: () => chunk(undefined, "tool_calls"),
    error: (message) => ({ error: { message } }),
  },
  "openai-responses": {
    start: (index, name) => ({
      type: "response.output_item.added",
      output_index: index,
      item: { type: "function_call", id: `item${index}`, call_id: `id${index}`, name, arguments: "" },
    }),
    delta: (index, delta) => ({
      type: "response.function_call_arguments.delta",
      item_id: `item${index}`,
      delta,
    }),
    stop: (index) => ({ type: "response.function_call_arguments.done", output_index: index }),
    error: (message) => ({ type: "error", code: "server_error", message }),
  },
  "gemini-interactions": {
    start: (index, name) => ({
      event_type: "step.start",
      index,
      step: { type: "function_call", name, arguments: {} },
    }),
    delta: (index, text) => ({
      event_type: "step.delta",
      index,
      delta: { type: "arguments_delta", arguments: text },
    }),
    stop: (index) => ({ event_type: "step.stop", index }),
    error: (message) => ({ event_type: "error", error: { message } }),
  },
  bedrock: {
    start: (index, name) => ({
      contentBlockStart: { contentBlockIndex: index, start: { toolUse: { toolUseId: `id${index}`, name } } },
    }),
    delta: (index, input) => ({
      contentBlockDelta: { contentBlockIndex: index, delta: { toolUse: { input } } },
    }),
    stop: (index) => ({ contentBlockStop: { contentBlockIndex: index } }),
    error: (message) => ({ throttlingException: { message } }),
  },
  "ai-sdk-ui": {
    start: (index, toolName) => ({ type: "tool-input-start", toolCallId: `id${index}`, toolName }),
    delta: (index, inputTextDelta) => ({
      type: "tool-input-delta",
      toolCallId: `id${index}`,
      inputTextDelta,
    }),
    stop: (index) => ({ type: "tool-input-available", toolCallId: `id${index}`, input: {} }),
    error: (errorText) => ({ type: "error", errorText }),
  },
  "ag-ui": {
    start: (index, toolCallName) => ({ type: "TOOL_CALL_START", toolCallId: `id${index}`, toolCallName }),
    delta: (index, delta) => ({ type: "TOOL_CALL_ARGS", toolCallId: `id${index}`, delta }),
    stop: (index) => ({ type: "TOOL_CALL_END", toolCallId: `id${index}` }),
    error: (message) => ({ type: "RUN_ERROR", message }),
  },
};

export function callEvents(dialect, name, fragments) {
  const { start, delta, stop } = WRITERS[dialect];
  return [start(0, name), ...fragments.map((text) => delta(0, text)), stop(0)];
}

export const geminiCall = (functionCall) => ({ candidates: [{ content: { parts: [{ functionCall }] } }] });

export const asLines = (events) => events.map((event) => JSON.stringify(event)).join("\n");
export const asSse = (events) =>
  events.map((event) => `event: ${event.type ?? "message"}\ndata: ${JSON.stringify(event)}\n\n`).join("");

const codec = new EventStreamCodec(String, (text) => Buffer.from(text));

export function asEventStream(events) {
  const messages = events.flatMap(Object.entries).map(([name, payload]) => {
    const kind = name.endsWith("Exception") ? "exception" : "event";
    const headers = {
      [`:${kind}-type`]: { type: "string", value: name },
      ":message-type": { type: "string", value: kind },
    };
    return codec.encode({ headers, body: Buffer.from(JSON.stringify(payload)) });
  });
  return Buffer.concat(messages);
}

export const KEY = "s3cret-k3y-0123456789";

export const harEntry = (
  content,
  { status = 200, url = "https://model.test/v1/messages", ...extra } = {},
) => ({
  request: { url: `${url}?key=${KEY}`, headers: [{ name: "x-api-key", value: KEY }] },
  response: {
    status,
    cookies: [{ name: "id", value: KEY }],
    content: { mimeType: "text/event-stream", ...content },
  },
  ...extra,
});
export const asHar = (...entries) => JSON.stringify({ log: { version: "1.2", entries } }, null, 2);
