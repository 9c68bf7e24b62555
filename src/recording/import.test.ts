import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { importRecording } from "./import";
import { serialize, whyNoCalls } from "./recording";
import {
  anthropic,
  asEventStream,
  asHar,
  asLines,
  asSse,
  callEvents,
  geminiCall,
  harEntry,
  KEY,
  WRITERS,
} from "./streams.fixture";

const { start, delta, stop } = anthropic;
const FRAGMENTS = ["", '{"x":', '"é\u2028data: y"}'];
const EVENTS = [...callEvents("anthropic", "a", FRAGMENTS), start(1, "b"), stop(1)];
const [SSE, LINES, ARRAY] = [asSse(EVENTS), asLines(EVENTS), JSON.stringify(EVENTS, null, 2)];
const CLEAN = importRecording(LINES);
const BINARY = asEventStream(callEvents("bedrock", "a", FRAGMENTS));
const HEAD = "HTTP/2 200 \r\ncontent-type: text/event-stream\r\nset-cookie: a=b\r\n\r\n";

const base64 = (body) => Buffer.from(body).toString("base64");
const each = (write) => EVENTS.map(write).join("\n");
const pretty = (event) => JSON.stringify(event, null, "\t");

test("reads JSON lines", () => {
  expect(CLEAN.calls.map((call) => [call.name, call.deltas.length, call.arguments])).toEqual([
    ["a", 2, { x: "é\u2028data: y" }],
    ["b", 0, {}],
  ]);
});

test.each([
  ["server-sent events", `: hello\nretry: 5\n\n${SSE}data: [DONE]\n\n`],
  ["CRLF", SSE.replaceAll("\n", "\r\n")],
  ["CR", SSE.replaceAll("\n", "\r")],
  ["a BOM", Buffer.from(`\ufeff${SSE}`)],
  ["a BOM on each of two joined files", Buffer.from(`\ufeff${LINES.replace("\n", "\n\ufeff")}`)],
  ["UTF-16", Buffer.from(`\ufeff${SSE.replaceAll("\n", "\r\n")}`, "utf16le")],
  ["no final blank line", SSE.trimEnd()],
  ["no blank lines", `${SSE.replaceAll("\n\n", "\n")}data: [DONE]`],
  ["blank lines", `\n\n${LINES.replaceAll("\n", "\n \n\n")}\n\n`],
  ["indented lines", SSE.replaceAll("\n", "\n    ")],
  ["a Markdown fence", `\`\`\`text\n${SSE}\`\`\`\n`],
  ["HTTP headers on top", `HTTP/1.1 100 Continue\r\n\r\n${HEAD}${SSE}`],
  ["HTTP headers on top of an array", HEAD + ARRAY],
  ["a pretty-printed array", ARRAY],
  ["pretty-printed events", each(pretty)],
  ["pretty-printed data", each((event) => `data: ${pretty(event)}\n`)],
  ["data over several lines", each((event) => `data: ${pretty(event).replaceAll("\n", "\ndata: ")}\n`)],
  ["a body copied as a string", JSON.stringify(SSE)],
  ["a HAR", asHar(harEntry({ text: SSE }))],
  ["a HAR in base64", asHar(harEntry({ text: base64(SSE), encoding: "base64" }))],
])("gives the same Recording for %s", (_name, input) => {
  expect(importRecording(input)).toEqual(CLEAN);
});

test.each(["\t", "\t\n"])(
  "reads rows copied from a browser's EventStream table, with their times",
  (separator) => {
    const rows = each(
      (event, index) => `\t${event.type}\t${JSON.stringify(event)}${separator}10:59:59.${index}00`,
    );
    const { timing, calls } = importRecording(`Id\tType\tData\tTime\n${rows}`);
    expect(timing).toBe("captured");
    expect(calls.map((call) => call.arguments)).toEqual(CLEAN.calls.map((call) => call.arguments));
    expect(calls[0].deltas.map(({ atMs }) => atMs)).toEqual([200, 300]);
  },
);

describe("a last line", () => {
  const last = start(2, "c", { n: -1.5e-7, t: true, s: "\u0001" });

  test.each([
    ["JSON lines", `${LINES}\n`, JSON.stringify(last)],
    ["server-sent events", SSE, asSse([last]).trimEnd()],
    ["[DONE]", SSE, "data: [DONE]"],
    ["an array", `${ARRAY.slice(0, -2)},\n`, pretty(last)],
  ])("of %s is dropped wherever it is cut", (_name, before, line) => {
    for (let length = 0; length < line.length; length++)
      for (const ending of ["", "\n"])
        expect(importRecording(before + line.slice(0, length) + ending)).toEqual(CLEAN);
  });

  test.each([
    ['{"a":1},', '"," is unexpected at column 8'],
    ['{"a":1,}', '"}" is unexpected at column 8'],
    ['{"a":NaN}', '"NaN" is unexpected at column 6'],
    ["{'a':1}", `"'" is unexpected at column 2`],
    ['{"a":\n{"b":1}', "it ends in the middle of a value"],
  ])("that is damaged is refused: %s", (line, cause) => {
    expect(() => importRecording(`${LINES}\n${line}\n`)).toThrow(`Line 8 is not JSON: ${cause}`);
  });
});

test("says why there is no call, or why the file cannot be read", () => {
  expect(whyNoCalls(importRecording('{"error":{"message":"Over quota"}}'))).toContain("Over quota");
  expect(whyNoCalls(importRecording('{"type":"message_start"}'))).toContain("called no tool");
  expect(importRecording("HTTP/2 502\r\n\r\n<h1>Bad gateway</h1>").error).toBe("HTTP 502");
  expect(importRecording('HTTP/2 401\n\n{"detail":"Who?"}').error).toBe("HTTP 401: Who?");
  expect(() => importRecording("\n")).toThrow("empty");
  expect(() => importRecording('{"a":1}')).toThrow("not a Recording");
  expect(() => importRecording("data: {}\n\ndata: oops\n\ndata: {}\n\n")).toThrow(
    'Line 3 is not JSON: "oops" is unexpected at column 7',
  );
  expect(() => importRecording(SSE.replace("data:", "dta:"))).toThrow('Line 2 is not JSON: "dta"');
  expect(() => importRecording('{\n"log": {\n"entries": [')).toThrow("Line 3 is not JSON: the file ends");
  expect(() => importRecording('{"version":2,"calls":[]}')).toThrow("update Viewlab");
  expect(() => importRecording('{"version":1,"calls":[{}]}')).toThrow("Recording is damaged");
});

test("refuses arguments and results past the limits", () => {
  const deep = `{"a":${"[".repeat(100_000)}${"]".repeat(100_000)}}`;
  const inputs = [
    asLines([start(0, "a"), delta(0, "[".repeat(257))]),
    asLines([geminiCall({ name: "a", args: "DEEP" })]),
    asLines([
      WRITERS["ag-ui"].start(0, "a"),
      { type: "TOOL_CALL_RESULT", toolCallId: "id0", content: "DEEP" },
    ]),
    JSON.stringify({ ...CLEAN, extra: "DEEP" }),
  ];
  for (const input of inputs)
    expect(() => importRecording(input.replace('"DEEP"', deep))).toThrow("256 levels");
  expect(() => importRecording(asLines([start(0, "a"), delta(0, "x".repeat(11 << 20))]))).toThrow("10 MB");
});

test.each(["HTTP/2 200 ", "HTTP/2 200\na:\n", "data: ", " \n", "a\t", "[", '"\\', '{"a":'])(
  "a file of nothing but %j is refused",
  (unit) => {
    expect(() => importRecording(Buffer.from(unit.repeat(100_000)))).toThrow(
      /^(Line \d+ is not JSON|The file is empty)/,
    );
  },
);

test("no header or key reaches a Recording or a message", () => {
  expect(importRecording('{"error":{"message":"Wrong key: sk-proj-abc123***xyz"}}').error).toBe(
    "Wrong key: [secret]",
  );
  const har = asHar(harEntry({ text: SSE })).replaceAll("\n", "");
  for (const input of [
    `x-api-key: ${KEY}\n${SSE}`,
    `{"x-api-key":"${KEY}"}`,
    har.slice(0, har.indexOf(KEY) + 30),
  ])
    expect(() => importRecording(input)).toThrow(
      expect.objectContaining({ message: expect.not.stringContaining(KEY) }),
    );
});

describe("AWS's event stream", () => {
  test("is read bare, under HTTP headers, in a HAR, and cut off", () => {
    const har = asHar(harEntry({ text: base64(BINARY), encoding: "base64" }));
    for (const input of [BINARY, Buffer.concat([Buffer.from(HEAD), BINARY]), har, BINARY.subarray(0, -9)])
      expect(importRecording(input).calls).toEqual([CLEAN.calls[0]]);
  });

  test("may wrap a model's own events, or hold an exception", () => {
    const chunks = EVENTS.map((event) => ({ chunk: { bytes: base64(JSON.stringify(event)) } }));
    expect(importRecording(asEventStream([...chunks, WRITERS.bedrock.error("Slow down")]))).toEqual({
      ...CLEAN,
      error: "Slow down",
    });
  });

  test("is refused where a checksum fails", () => {
    const damaged = BINARY.with(-10, 0);
    expect(() => importRecording(damaged)).toThrow(/The message at byte \d+ is damaged: .*checksum/);
    const second = BINARY.readUint32BE(0);
    expect(() => importRecording(BINARY.with(second + 1, 9))).toThrow(`at byte ${second} is damaged`);
  });
});

describe("a HAR", () => {
  const url = "https://site.test/other";
  const traffic = [
    harEntry({ text: "<p>", mimeType: "text/html" }, { url }),
    harEntry({ text: '{"error":"Not signed in"}', mimeType: "application/json" }, { url, status: 401 }),
    harEntry({ text: "data: tick\n\n" }, { url }),
    harEntry({ text: "%%%", encoding: "base64" }, { url }),
    harEntry({}),
  ];

  test("gives the calls of every model's response, and passes over other traffic", () => {
    const other = asSse(callEvents("openai-chat", "a", FRAGMENTS));
    const har = asHar(...traffic, harEntry({ text: SSE }), harEntry({ text: other }, { url }));
    expect(importRecording(har)).toEqual({ ...CLEAN, calls: [...CLEAN.calls, CLEAN.calls[0]] });
  });

  test("keeps the times that Chrome lists", () => {
    const _eventSourceMessages = EVENTS.map((event, index) => ({
      time: 1.7e9 + index / 4,
      data: JSON.stringify(event),
    }));
    const { timing, calls } = importRecording(asHar(harEntry({ text: SSE }, { _eventSourceMessages })));
    expect([timing, calls.length, ...calls[0].deltas.map(({ atMs }) => atMs)]).toEqual([
      "captured",
      2,
      500,
      750,
    ]);
  });

  test("says what is wrong with it", () => {
    expect(() => importRecording(asHar(...traffic))).toThrow("holds no model's response");
    expect(() => importRecording(asHar(...traffic, harEntry({ text: `${SSE}data: {,}` })))).toThrow(
      "Entry 6 of the HAR: Line 22 is not JSON",
    );
    const refused = harEntry({ text: '{"error":{"message":"Slow down"}}' }, { status: 429 });
    expect(importRecording(asHar(refused)).error).toBe("HTTP 429: Slow down");
  });
});

test("joins Recordings that were concatenated", () => {
  const timed = serialize({ ...CLEAN, timing: "captured" });
  expect(importRecording(timed + serialize(CLEAN))).toEqual({
    ...CLEAN,
    calls: [...CLEAN.calls, ...CLEAN.calls],
  });
});

test("any object, cut anyhow, comes through every dialect and survives saving", () => {
  const keys = fc.oneof(fc.string(), fc.constant("__proto__"));
  const texts = fc
    .array(fc.tuple(keys, fc.jsonValue()))
    .map((entries) => JSON.stringify(Object.fromEntries(entries)));
  const [dialects, framings] = [
    fc.constantFrom(...Object.keys(WRITERS)),
    fc.constantFrom(asSse, asLines, pretty),
  ];
  fc.assert(
    fc.property(texts, fc.integer({ min: 1, max: 30 }), dialects, framings, (json, size, dialect, frame) => {
      const fragments = json.match(new RegExp(`[^]{1,${size}}`, "g"));
      const recording = importRecording(Buffer.from(frame(callEvents(dialect, "a", fragments))));
      expect(recording.calls[0].deltas.map(({ text }) => text)).toEqual(fragments);
      expect(JSON.stringify(recording.calls[0].arguments)).toBe(json);
      expect(serialize(importRecording(serialize(recording)))).toBe(serialize(recording));
    }),
    { seed: 1, numRuns: 300 },
  );
});

describe("damage gives a Recording that survives saving, or a message of ours", () => {
  const edit = geminiCall({ name: "a", partialArgs: [{ jsonPath: "$.a[0]", stringValue: "x" }] });
  const events = [...Object.keys(WRITERS).flatMap((dialect) => callEvents(dialect, "a", FRAGMENTS)), edit];

  function expectHandled(input) {
    let recording;
    try {
      recording = importRecording(input);
    } catch (error) {
      return expect(error.message).toMatch(
        /^(Line \d+|Entry \d+|The message at byte|This (is not|HAR|Recording))/,
      );
    }
    expect(serialize(importRecording(serialize(recording)))).toBe(serialize(recording));
  }

  test("to the bytes", () => {
    const files = [asSse(events), pretty(events), asHar(harEntry({ text: SSE })), serialize(CLEAN), BINARY];
    fc.assert(
      fc.property(
        fc.constantFrom(...files),
        fc.nat(),
        fc.nat(40),
        fc.uint8Array(),
        (file, number, length, noise) => {
          const [bytes, at] = [Buffer.from(file), number % file.length];
          expectHandled(Buffer.concat([bytes.subarray(0, at), noise, bytes.subarray(at + length)]));
        },
      ),
      { seed: 1, numRuns: 800 },
    );
  });

  test("to the values", () => {
    fc.assert(
      fc.property(fc.integer({ min: 1, max: 250 }), fc.jsonValue({ maxDepth: 2 }), (position, noise) => {
        let count = 0;
        expectHandled(JSON.stringify(events, (_key, value) => (count++ === position ? noise : value)));
      }),
      { seed: 1, numRuns: 800 },
    );
  });
});
