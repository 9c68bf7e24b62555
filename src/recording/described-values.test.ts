import fc from "fast-check";
import { expect, test } from "vitest";
import { describedValue } from "./described-values";

test.each([
  ['The city, e.g. "San Francisco"', "string", "San Francisco"],
  ["A ticker such as AAPL or MSFT.", "string", "AAPL"],
  ["The place (for example: New York, Oslo)", "string", "New York"],
  ["The repository, like octo/cat.", "string", "octo/cat"],
  ["One of 'day', 'week'", "string", "day"],
  ["How many (default: 25)", "integer", 25],
  ["What the user would like to know", "string", undefined],
  ["How many, e.g. 2.5", "integer", undefined],
  ["How many, e.g. Several", "number", undefined],
])("%s", (description, type, value) => expect(describedValue({ description, type })).toBe(value));

test("a value is of the property's type, and within its limits", () => {
  const description = fc.string({
    unit: fc.constantFrom("e.g. ", "like ", '"', "7", "300", "Oslo", " ", ",", "-"),
  });
  fc.assert(
    fc.property(description, (text) => {
      expect(describedValue({ description: text, type: "integer", minimum: 0, maximum: 99 }) ?? 0).toSatisfy(
        (value) => Number.isInteger(value) && value >= 0 && value <= 99,
      );
      expect((describedValue({ description: text, type: "string", maxLength: 4 }) ?? "").length).toBeLessThan(
        5,
      );
    }),
    { seed: 1 },
  );
});
