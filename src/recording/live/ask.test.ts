import { http, HttpResponse } from "msw";
import { setupServer } from "msw/node";
import { afterAll, afterEach, beforeAll, expect, test } from "vitest";
import { asSse, callEvents, KEY, WRITERS } from "../streams.fixture";
import { ask } from "./ask";

const ORIGIN = "https://model.test";
const TOOLS = [{ name: "charts.show", description: "Shows a chart", inputSchema: { type: "object" } }];
const FRAGMENTS = ['{"title":', '"Né"}'];
const EVENTS = callEvents("anthropic", "charts_show", FRAGMENTS);

const server = setupServer();
beforeAll(() => server.listen({ onUnhandledRequest: "error" }));
afterEach(() => server.resetHandlers());
afterAll(() => server.close());

/** Returns the list of requests that arrive. */
function answer(path, respond) {
  const requests = [];
  server.use(
    http.post(ORIGIN + path, async ({ request }) => {
      requests.push({ headers: Object.fromEntries(request.headers), body: await request.json() });
      return respond();
    }),
  );
  return requests;
}

const streamed = (body) => new HttpResponse(body, { headers: { "content-type": "text/event-stream" } });

function askWith(question, listener) {
  const defaults = { api: "anthropic", baseUrl: ORIGIN, key: ` ${KEY}\n`, model: "m", prompt: "Draw" };
  return ask({ ...defaults, ...question }, TOOLS, {
    signal: new AbortController().signal,
    onCall() {},
    ...listener,
  });
}

/** An answer that has sent one delta, and then waits for the test. */
function startAnswer() {
  let stream;
  const body = new ReadableStream({ start: (controller) => (stream = controller) });
  stream.enqueue(Buffer.from(asSse(EVENTS.slice(0, 2))));
  answer("/v1/messages", () => streamed(body));
  return stream;
}

test.each(["", "/", "/v1", "/v1/messages"])(
  "asks Anthropic, at a base URL that ends in '%s'",
  async (path) => {
    const requests = answer("/v1/messages", () => streamed(asSse(EVENTS)));
    expect(await askWith({ baseUrl: ORIGIN + path })).toMatchObject({
      origin: "captured",
      timing: "captured",
      calls: [{ name: "charts.show", arguments: { title: "Né" } }],
    });
    expect(requests).toMatchObject([
      {
        headers: {
          authorization: `Bearer ${KEY}`,
          "anthropic-version": "2026-10-21",
          "anthropic-dangerous-direct-browser-access": "true",
        },
        body: {
          model: "m",
          stream: true,
          max_tokens: expect.any(Number),
          messages: [{ role: "user", content: "Draw" }],
          tools: [{ name: "charts_show", description: "Shows a chart", input_schema: { type: "object" } }],
        },
      },
    ]);
  },
);

test("asks an OpenAI-compatible endpoint, with a key or without", async () => {
  const body = `${asSse(callEvents("openai-chat", "charts_show", FRAGMENTS))}data: [DONE]`;
  const requests = answer("/v1/chat/completions", () => streamed(body));
  for (const key of [KEY, ""]) {
    const { calls, error } = await askWith({ api: "openai", baseUrl: `${ORIGIN}/v1`, key });
    expect([calls[0].arguments, error]).toEqual([{ title: "Né" }, undefined]);
  }
  expect(requests.map(({ headers }) => headers.authorization)).toEqual([`Bearer ${KEY}`, undefined]);
  expect(requests[0].body.tools).toMatchObject([
    { type: "function", function: { name: "charts_show", parameters: { type: "object" } } },
  ]);
});

test("takes an answer that is not streamed", async () => {
  const content = [{ type: "tool_use", name: "charts_show", input: { a: 1 } }];
  answer("/v1/messages", () => HttpResponse.json({ type: "message", stop_reason: "tool_use", content }));
  expect((await askWith()).calls).toMatchObject([{ arguments: { a: 1 } }]);
});

test("hands over a call while it is still being written", async () => {
  const stream = startAnswer();
  let live;
  const asked = askWith({}, { onCall: (call) => (live = call) });
  await expect.poll(() => live).toMatchObject({ complete: false, deltas: [{ text: FRAGMENTS[0] }] });
  stream.enqueue(Buffer.from(asSse(EVENTS.slice(2))));
  stream.close();
  const recording = await asked;
  expect(live).toBe(recording.calls[0]);
  expect(live.complete).toBe(true);
});

test.each([
  ["The connection dropped.", (stream) => stream.error(new TypeError("terminated"))],
  [
    "Overloaded [secret]",
    (stream) => (
      stream.enqueue(Buffer.from(asSse([WRITERS.anthropic.error(`Overloaded ${KEY}`)]))),
      stream.close()
    ),
  ],
  ["The answer is unreadable.", (stream) => stream.enqueue(Buffer.from("data: {,}\n\n"))],
])("keeps what had arrived, with the error: %s", async (error, interrupt) => {
  const stream = startAnswer();
  expect(await askWith({}, { onCall: () => interrupt(stream) })).toMatchObject({
    calls: [{ deltas: [{ text: FRAGMENTS[0] }], arguments: null }],
    error: expect.stringContaining(error),
  });
});

test.each([
  [401, {}, "The endpoint did not accept the key. (HTTP 401: No: [secret])"],
  [429, { "retry-after": "20" }, "Try again in 20 s. (HTTP 429"],
  [404, {}, `nothing at ${ORIGIN}/v1/messages`],
  [529, {}, "Try again later"],
  [307, { location: `${ORIGIN}/elsewhere` }, "redirects"],
])("explains HTTP %i, and asks only once", async (status, headers, message) => {
  const requests = answer("/*", () =>
    HttpResponse.json({ error: { message: `No: ${KEY}` } }, { status, headers }),
  );
  await expect(askWith()).rejects.toThrow(message);
  expect(requests).toHaveLength(1);
});

test("refuses a mistyped question without repeating it", async () => {
  await expect(askWith({ baseUrl: KEY })).rejects.toThrow(
    /^The base URL must be a full address that begins with https:\/\/ or http:\/\/\.$/,
  );
  await expect(askWith({ key: `${KEY}…` })).rejects.toThrow(
    /^The key holds a character that no key has\. Paste it again\.$/,
  );
});
