import { json } from "node:stream/consumers";
import { anthropic, asSse, callEvents } from "../../src/recording/streams.fixture";

const CORS = {
  "access-control-allow-origin": "*",
  "access-control-allow-headers": "*, authorization",
  "access-control-expose-headers": "*",
};

/** A whole Anthropic answer, one string for each event. */
export function anthropicAnswer(name, fragments) {
  const usage = { input_tokens: 1, output_tokens: 1 };
  return [
    { type: "message_start", message: { id: "m", type: "message", role: "assistant", content: [], usage } },
    anthropic.start(0, name),
    ...fragments.map((text) => anthropic.delta(0, text)),
    anthropic.stop(0),
    { type: "message_delta", delta: { stop_reason: "tool_use" }, usage },
    { type: "message_stop" },
  ].map((event) => asSse([event]));
}

export function openAiAnswer(name, fragments) {
  const events = callEvents("openai-chat", name, fragments).map((event) => JSON.stringify(event));
  return [...events, "[DONE]"].map((data) => `data: ${data}\n\n`);
}

/** A model's endpoint. `respond` gets the response, and each POST is added to `requests`. */
export function provider(respond, requests = []) {
  return async (request, response) => {
    response.setHeaders(new Headers({ ...CORS, "content-type": "text/event-stream" }));
    if (request.method !== "POST") return response.writeHead(204).end();
    requests.push({ url: request.url, headers: request.headers, body: await json(request) });
    await respond(response, requests.length);
  };
}

export function refuse(response, status, message, headers) {
  response.writeHead(status, { "content-type": "application/json", ...headers });
  response.end(JSON.stringify({ type: "error", error: { message } }));
}

/** Resolves once the text has been flushed, so that it is not lost if the connection is dropped next. */
export function send(response, ...parts) {
  return new Promise((resolve) => response.write(parts.length === 1 ? parts[0] : parts.join(""), resolve));
}
