import { expect, test } from "vitest";
import { ask, click, judged, message, replaced, result, toView } from "../evidence.fixture";
import { validCalls } from "./valid-calls";

const inputSchema = {
  type: "object",
  properties: {
    id: { type: "string", minLength: 1 },
    limit: { type: "integer", maximum: 100, default: 10 },
    tags: { type: "array" },
    sort: { enum: ["date", "name"] },
    range: { anyOf: [{ type: "object", properties: { from: { type: "number" } } }, { type: "null" }] },
  },
  required: ["id", "limit"],
  additionalProperties: false,
};
const tools = [
  { name: "get_rows", inputSchema },
  { name: "private", inputSchema, _meta: { ui: { visibility: ["model"] } } },
  { name: "odd", inputSchema: { type: "object", properties: { id: { $ref: "#/nowhere" } } } },
];
const verdict = (plain, changes) => judged(validCalls, { plain }, { server: { tools }, ...changes });

/** A request of the View's, with the server's reply if it got that far. */
const exchange = (method, params, reply) => [
  ask(method, params),
  ...(reply
    ? [message("host", "server", { id: 3, method, params }), message("server", "host", { id: 3, ...reply })]
    : []),
];
const call = (input, reply, name = "get_rows") => exchange("tools/call", { name, arguments: input }, reply);
const failure = (text) => ({ result: { isError: true, content: [{ type: "text", text }] } });
const [REFUSED, SUCCESS] = [failure("Input validation error"), { result: { content: [] } }];

test.each([
  ["no call", [], /^inapplicable/],
  ["a call that fits", call({ id: "a" }), /^pass/],
  [
    "a tool that is not listed",
    call({}, undefined, "reload"),
    /^fail.*"reload".*server has: get_rows, odd\./,
  ],
  ["one that is spelt otherwise", call({}, undefined, "getRows"), /^fail.*spells it "get_rows"/],
  [
    "one that the server lists later",
    [
      message("server", "host", { id: 2, result: { tools: [{ name: "new", inputSchema: {} }] } }),
      ...call({}, undefined, "new"),
    ],
    /^pass/,
  ],
  ["one that is hidden from the app", call({}, undefined, "private"), /^pass/],
  ["a schema that cannot be used", call({ id: 1 }, undefined, "odd"), /^pass/],
  ["a missing field", call({ limit: 1 }), /^fail.*required property "id"/],
  ["a wrong type", call({ id: 7, limit: 1 }), /^fail.*inputSchema: arguments\/id: [^;]*"string"\. A server/],
  ["a wrong choice", call({ id: "a", sort: "size" }), /^fail.*arguments\/sort/],
  ["a misfit that the server accepts", call({ id: 7 }, SUCCESS), /^pass/],
  ["what most servers accept", call({ id: "a", limit: "20", extra: 1 }), /^pass/],
  ["the same, when the backend is down", call({ id: "a", extra: 1 }, failure("fetch failed")), /^pass/],
  [
    "a limit that the server enforces",
    call({ id: "a", limit: 500 }, REFUSED),
    /^fail.*limit.*server refuses/,
  ],
  ["a key that the server forbids", call({ id: "a", limit: 1, extra: 1 }, REFUSED), /^fail.*"extra"/],
])("%s", async (_name, plain, expected) => {
  expect(await verdict(plain)).toMatch(expected);
});

const typing = { kind: "action", path: [{ do: "fill", on: "Sort", value: "Sample" }] };
const sample = [replaced("real-result"), result({ structuredContent: { sort: "string" } })];

test.each([
  ["a field that it left empty", [click, ...call({ id: "", extra: 1 }, REFUSED)], /^pass/],
  ["a number that it left empty", [click, ...call({ id: "a", range: { from: "NaN" } })], /^pass/],
  ["text that it typed", [typing, ...call({ id: "a", sort: "sample" })], /^pass/],
  ["a value from a sample", [...sample, ...call({ id: "a", sort: "string" })], /^pass/],
  ["a tool that a sample names", [...sample, ...call({}, undefined, "string")], /^pass/],
  ["a value that a withheld answer would have held", [replaced("answers"), ...call({})], /^pass/],
  ["but not for a wrong name", [replaced("answers"), ...call({ rowId: "a" })], /^fail/],
  ["nor for what the View makes of typed text", [typing, ...call({ id: "a", tags: "Sample" })], /^fail/],
  ["nor for the View's own value", [...sample, ...call({ id: "a", sort: "size" })], /^fail/],
  ["nor because it made up the arguments", [replaced("real-arguments"), ...call({})], /^fail/],
])("Viewlab takes the blame for %s", async (_name, plain, expected) => {
  expect(await verdict(plain)).toMatch(expected);
});

const read = (error) => exchange("resources/read", { uri: "data://rows/7" }, error && { error });
const ABSENT = read({ code: -32602, message: "No" });

test.each([
  ["that is absent", ABSENT, {}, /^fail.*data:..rows.7/],
  ["that Python does not know", read({ code: 0, message: "Unknown resource: x" }), {}, /^fail/],
  ["whose backend is down", read({ code: -32603, message: "fetch failed" }), {}, /^pass/],
  [
    "that Viewlab refused",
    [...read(), toView({ id: 7, error: { code: -32602, message: "No" } })],
    {},
    /^pass/,
  ],
  ["that a supplied result may name", ABSENT, { resultSupplied: true }, /^pass/],
  ["that the HTML names", ABSENT, { resultSupplied: true, content: { text: "<p>data://rows/7" } }, /^fail/],
])("a resource %s", async (_name, plain, changes, expected) => {
  expect(await verdict(plain, changes)).toMatch(expected);
});

test("an HTML file has no server to hold its calls to", async () => {
  expect(await verdict(call({}), { server: { standIn: true } })).toMatch(/^inapplicable/);
});
