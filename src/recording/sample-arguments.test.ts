import { expect, test } from "vitest";
import { sampleArguments } from "./sample-arguments";

test("prefers defaults and examples, and leaves out optional properties without them", () => {
  const properties = {
    unit: { type: "string", enum: ["F", "C"], default: "C" },
    city: { type: "string", examples: ["Oslo"] },
    note: { type: "string" },
  };
  expect(sampleArguments({ type: "object", properties })).toEqual({
    arguments: { unit: "C", city: "Oslo" },
    madeUp: false,
  });
});

test("says when it has made up text", () => {
  const schema = {
    type: "object",
    required: ["to"],
    properties: { to: { $ref: "#/$defs/name" } },
    $defs: { name: { type: "string" } },
  };
  expect(sampleArguments(schema)).toEqual({ arguments: { to: "string" }, madeUp: true });
});

test.each(["example", "default", "const"])("does not take a property named %s for a suggestion", (name) => {
  const schema = { type: "object", required: [name], properties: { [name]: { type: "string" } } };
  expect(sampleArguments(schema)).toEqual({ arguments: { [name]: "string" }, madeUp: true });
});

test("reads the suggestions of a property named properties", () => {
  const properties = { properties: { type: "string", enum: ["few", "all"], default: "all" } };
  expect(sampleArguments({ type: "object", properties })).toEqual({
    arguments: { properties: "all" },
    madeUp: false,
  });
});
