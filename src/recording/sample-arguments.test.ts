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
