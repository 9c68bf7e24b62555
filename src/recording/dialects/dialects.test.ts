import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { heal } from "../heal";
import { importRecording } from "../import";
import { whyNoCalls } from "../recording";
import { anthropic, asLines, asSse, callEvents, chunk, geminiCall, piece, WRITERS } from "../streams.fixture";

const read = (...events) => importRecording(asLines(events.flat()));
const callsIn = (text) =>
  importRecording(text).calls.map((call) => [call.name, call.deltas.length, call.arguments]);
const callsOf = (...events) => callsIn(asLines(events.flat()));

describe.each(Object.entries(WRITERS))("%s", (dialect, { start, delta, stop, error }) => {
  test("keeps interleaved calls apart, and one without arguments", () => {
    const starts = [start(0, "a"), start(1, "b"), start(2, "c")];
    const deltas = [delta(0, '{"x"'), delta(1, '{"y":'), delta(0, ""), delta(0, ":1}"), delta(1, "2}")];
    expect(callsOf(starts, deltas, stop(0), stop(1), stop(2))).toEqual([
      ["a", 2, { x: 1 }],
      ["b", 2, { y: 2 }],
      ["c", 0, {}],
    ]);
  });

  test("keeps turns apart that reuse an index and an id", () => {
    expect(callsOf(callEvents(dialect, "a", ['{"x":1}']), callEvents(dialect, "a", ['{"x":2}']))).toEqual([
      ["a", 1, { x: 1 }],
      ["a", 1, { x: 2 }],
    ]);
  });

  test("keeps calls that an error cut off, and the error", () => {
    expect(read(start(0, "a"), delta(0, '{"x":"y'), start(1, "b"), error("Overloaded"))).toMatchObject({
      calls: [
        { complete: false, arguments: null, deltas: [{ text: '{"x":"y' }] },
        { complete: false, arguments: null, deltas: [] },
      ],
      error: "Overloaded",
    });
    expect(whyNoCalls(read(error("Over quota")))).toContain("Over quota");
  });

  test("names the line of a delta whose call never started", () => {
    expect(() => read(stop(0), delta(5, '"x"'))).toThrow(
      "Line 2: It continues a tool call whose start is missing",
    );
  });
});

const blockStart = (content_block) => ({ type: "content_block_start", index: 1, content_block });
const bedrockBlock = (name, body) => ({ [name]: { contentBlockIndex: 1, ...body } });

test.each([
  [
    "anthropic",
    [blockStart({ type: "mcp_tool_result", tool_use_id: "id0", content: "no", is_error: true })],
    "no",
    true,
  ],
  [
    "claude-code",
    [{ type: "user", message: { content: [{ type: "tool_result", tool_use_id: "id0", content: "ok" }] } }],
    "ok",
    false,
  ],
  [
    "openai-responses",
    [{ type: "response.output_item.done", item: { type: "mcp_call", id: "item0", output: "ok" } }],
    "ok",
    false,
  ],
  [
    "bedrock",
    [
      bedrockBlock("contentBlockStart", { start: { toolResult: { toolUseId: "id0", status: "success" } } }),
      bedrockBlock("contentBlockDelta", { delta: { toolResult: [{ text: "ok" }] } }),
    ],
    [{ text: "ok" }],
    false,
  ],
  ["ai-sdk-ui", [{ type: "tool-output-error", toolCallId: "id0", errorText: "no" }], "no", true],
  ["ag-ui", [{ type: "TOOL_CALL_RESULT", toolCallId: "id0", content: "ok" }], "ok", false],
])("keeps the result in a stream from %s", (dialect, events, content, isError) => {
  expect(read(callEvents(dialect, "a", ["{}"]), events).calls).toMatchObject([
    { result: { content, isError } },
  ]);
});

const input = { x: 1 };
const item = { type: "function_call", name: "a", arguments: '{"x":1}' };
const block = { type: "tool_use", id: "1", name: "a", input };

test.each([
  ["Anthropic", { type: "message", stop_reason: "tool_use", content: [block] }],
  ["Claude Code", { type: "assistant", message: { content: [block] } }],
  ["OpenAI Chat", { choices: [{ message: { tool_calls: [{ function: item }] } }] }],
  ["OpenAI Responses", { object: "response", output: [{ type: "reasoning" }, item] }],
  ["a Responses stream", { type: "response.completed", response: { output: [item] } }],
  ["Gemini", geminiCall({ name: "a", args: input })],
  ["Bedrock", { stopReason: "tool_use", output: { message: { content: [{ toolUse: block }] } } }],
  ["Ollama", { done: true, message: { tool_calls: [{ function: { name: "a", arguments: input } }] } }],
  ["the AI SDK", { type: "tool-input-available", toolCallId: "1", toolName: "a", input }],
])("reads a call that %s delivers whole", (_name, event) => {
  expect(callsOf(event)).toEqual([["a", 0, input]]);
});

test("a call that hit the token limit before its first delta is cut off", () => {
  const limit = { type: "message_delta", delta: { stop_reason: "max_tokens" } };
  expect(callsOf(anthropic.start(0, "a"), anthropic.stop(0), limit)).toEqual([["a", 0, null]]);
});

const bedrockStop = (stopReason) => ({ messageStop: { stopReason } });
test.each([
  ["anthropic", { type: "message_delta", delta: { stop_reason: "server_timeout" } }, null],
  ["anthropic", blockStart({ type: "fallback" }), null],
  ["anthropic", { type: "message_delta", delta: { stop_reason: "tool_use" } }, {}],
  ["bedrock", bedrockStop("model_context_window_exceeded"), null],
  ["bedrock", bedrockStop("guardrail_intervened"), null],
  ["bedrock", bedrockStop("malformed_tool_use"), null],
  ["bedrock", bedrockStop("tool_use"), {}],
])("a call of %s without deltas, followed by %j, has the arguments %j", (dialect, ending, expected) => {
  const { start, stop } = WRITERS[dialect];
  expect(callsOf(start(0, "a"), stop(0), ending)).toEqual([["a", 0, expected]]);
});

test("Claude Code's subagents stream side by side, and a repeated block is one call", () => {
  const from = (agent, event) => ({ type: "stream_event", parent_tool_use_id: agent, event });
  const repeat = { type: "assistant", message: { content: [{ ...block, id: "id0" }] } };
  const [first, second] = [callEvents("anthropic", "a", ['{"x":1}']), callEvents("anthropic", "b", ["{}"])];
  const events = first.flatMap((event, index) => [from(null, event), from("agent", second[index])]);
  expect(callsOf(events, repeat)).toEqual([
    ["a", 1, input],
    ["b", 1, {}],
  ]);
});

test("keeps interleaved OpenAI calls apart, and marks one that is cut off", () => {
  const events = [
    piece(0, '{"x"', "a"),
    piece(1, '{"y"', "b"),
    piece(0, ":1}", "a"),
    piece(1, ":"),
    chunk(undefined, "length"),
  ];
  expect(callsIn(`${asSse(events)}data: [DONE]`)).toEqual([
    ["a", 2, { x: 1 }],
    ["b", 2, null],
  ]);
});

test("tells OpenAI calls without an index apart by their ids", () => {
  const events = [piece(undefined, "null", "a", "1"), piece(undefined, "{}", "a", "2")];
  expect(callsIn(asLines(events))).toEqual([
    ["a", 1, {}],
    ["a", 1, {}],
  ]);
});

test("tells OpenAI calls apart that share an index and an id, or take turns without an index", () => {
  expect(
    callsOf(piece(0, '{"x":1}', "a", "0"), piece(0, '{"x":', "a", "0"), piece(0, "{}}", "a", "0")),
  ).toEqual([
    ["a", 1, { x: 1 }],
    ["a", 2, { x: {} }],
  ]);
  const [one, two] = ["1", "2"].map((id) => (text, name) => piece(undefined, text, name, id));
  expect(callsOf(one('{"x"', "a"), two('{"y"', "b"), one(":1}"), two(":2}"))).toEqual([
    ["a", 2, { x: 1 }],
    ["b", 2, { y: 2 }],
  ]);
});

test("an OpenAI call may go on after a finish_reason", () => {
  const finish = chunk(undefined, "tool_calls");
  expect(callsOf(piece(0, '{"x"', "a", "1"), finish, piece(0, ":1}"), finish, piece(0, "", "", "1"))).toEqual(
    [["a", 2, input]],
  );
});

test("reads AG-UI's shorthand, and its timestamps", () => {
  const part = (timestamp, rest) => ({ type: "TOOL_CALL_CHUNK", timestamp: 1.7e12 + timestamp, ...rest });
  const events = [
    part(0, { toolCallId: "1", toolCallName: "a", delta: '{"x"' }),
    part(70, { delta: ":1}" }),
    part(90, { toolCallId: "2", toolCallName: "b" }),
    { type: "RUN_FINISHED" },
  ];
  expect(read(events)).toMatchObject({
    timing: "captured",
    calls: [{ deltas: [{ atMs: 0 }, { atMs: 70 }], arguments: input }, { arguments: {} }],
  });
});

describe("Gemini's edits", () => {
  const edit = (jsonPath, value) => {
    const field = { string: "stringValue", number: "numberValue", boolean: "boolValue" }[typeof value];
    const entry = field ? { [field]: value } : { nullValue: "NULL_VALUE" };
    return geminiCall({ partialArgs: [{ jsonPath, ...entry }], willContinue: true });
  };
  const [begin, end] = [geminiCall({ name: "a", willContinue: true }), geminiCall({})];

  test("become text whose every partial shows the edit", async () => {
    const edits = [
      edit("$.t", 'a"'),
      edit("$.t", "b"),
      edit("$.t", ""),
      edit("$.r[0].n", 12),
      edit("$['it\\'s.x']", null),
    ];
    const [call] = read(begin, edits, edit("$.empty", ""), end).calls;
    const partials = [];
    for await (const partial of heal(call.deltas.map(({ text }) => text))) partials.push(partial);
    expect(partials).toEqual([
      { t: 'a"' },
      { t: 'a"b' },
      { t: 'a"b', r: [{ n: 12 }] },
      { t: 'a"b', r: [{ n: 12 }], "it's.x": null, empty: "" },
    ]);
  });

  test("may go back to an earlier value", () => {
    const edits = [edit("$.o.s", "a"), edit("$.n", false), edit("$.o.s", "b"), edit("$.__proto__.x", 1)];
    expect(JSON.stringify(read(begin, edits, end).calls[0].arguments)).toBe(
      '{"o":{"s":"ab"},"n":false,"__proto__":{"x":1}}',
    );
  });

  test("stay open when the stream is cut off", () => {
    expect(read(begin, edit("$.o.s", "a")).calls).toMatchObject([
      { deltas: [{ text: '{"o":{"s":"a' }], arguments: null },
    ]);
  });

  test("are refused when their path is unusable", () => {
    expect(() => read(begin, edit("$.a[*]", 1))).toThrow('Line 2: "$.a[*]" is not a path');
    expect(() => read(begin, edit("$.a[4000000000]", 1))).toThrow("item 4000000000 of an array");
    expect(() => read(begin, edit(`$${".a".repeat(257)}`, 1))).toThrow("256 levels");
  });

  test("rebuild any object without empty containers", () => {
    const { object } = fc.letrec((tie) => ({
      value: fc.oneof(
        { maxDepth: 3 },
        fc.string(),
        fc.integer(),
        fc.constantFrom(true, null),
        tie("object"),
        tie("array"),
      ),
      array: fc.array(tie("value"), { minLength: 1, maxLength: 3 }),
      object: fc.dictionary(fc.string(), tie("value"), { minKeys: 1, maxKeys: 3 }),
    }));
    const editsOf = (value, path) =>
      typeof value !== "object" || value === null
        ? [edit(path, value)]
        : Object.entries(value).flatMap(([key, child]) =>
            editsOf(child, `${path}[${Array.isArray(value) ? key : JSON.stringify(key)}]`),
          );
    fc.assert(
      fc.property(object, (original) => {
        const [call] = read(begin, editsOf(original, "$"), end).calls;
        expect(JSON.stringify(call.arguments)).toBe(JSON.stringify(original));
      }),
      { seed: 1, numRuns: 200 },
    );
  });
});

test("says why Gemini gave no call", () => {
  expect(read({ candidates: [{ finishReason: "MALFORMED_FUNCTION_CALL" }] }).error).toBe(
    "MALFORMED_FUNCTION_CALL",
  );
  expect(read({ promptFeedback: { blockReason: "SAFETY" } }).error).toContain("blocked: SAFETY");
});
