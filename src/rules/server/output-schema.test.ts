import { expect, test } from "vitest";
import { answered, judged, lacks } from "../evidence.fixture";
import { outputSchema } from "./output-schema";

const SCHEMA = { type: "object", properties: { total: { type: "number" } }, required: ["total"] };
const giving = (result) => answered({ result: { content: [], ...result } });
const erring = (text) => [giving({ isError: true, content: [{ type: "text", text }] }), lacks("result")];
const withSchema = { tool: { outputSchema: SCHEMA } };

test.each([
  ["a result that fits", giving({ structuredContent: { total: 1 } }), withSchema, /^pass/],
  ["no schema", giving({}), {}, /^inapplicable/],
  [
    "a wrong type",
    [giving({ structuredContent: { total: "1" } }), lacks("result")],
    withSchema,
    /^fail.*total.*"number"/,
  ],
  ["no structuredContent", giving({}), withSchema, /^fail.*has no structuredContent/],
  [
    "an SDK's own validation",
    erring("MCP error -32602: Output validation error: total"),
    withSchema,
    /^fail.*own validation/,
  ],
  [
    "the same as a JSON-RPC error",
    answered({ error: { code: -32602, message: "Invalid structured content for tool show" } }),
    withSchema,
    /^fail.*own validation/,
  ],
  ["a backend that is down", erring("fetch failed"), withSchema, /^unknown/],
  [
    "no tool result at all",
    giving({ content: "Hi" }),
    {},
    /^fail.*not a valid CallToolResult: content is "Hi"/,
  ],
  ["a result from the user", [], { ...withSchema, resultSupplied: true }, /^inapplicable/],
  [
    "a schema that cannot be used",
    [],
    { tool: { outputSchema: { $schema: "https://a.test/own" } } },
    /^fail.*is invalid/,
  ],
])("%s", async (_name, call, changes, expected) => {
  expect(await judged(outputSchema, { call }, changes)).toMatch(expected);
});
