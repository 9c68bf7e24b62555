import fc from "fast-check";
import { expect, test } from "vitest";
import { linesOf } from "./lines";

test("gives the same lines however the bytes are cut, and ends them only at a newline", () => {
  const line = fc.string({ unit: fc.constantFrom("a", "é", "😀", "\u2028", "\r") });
  return fc.assert(
    fc.asyncProperty(
      fc.array(line, { minLength: 1 }),
      fc.integer({ min: 1, max: 9 }),
      async (lines, size) => {
        const bytes = Buffer.from(lines.join("\n"));
        const chunks = Array.from({ length: bytes.length / size + 1 }, (_, at) =>
          bytes.subarray(at * size, (at + 1) * size),
        );
        const found = [];
        for await (const some of linesOf(chunks)) found.push(...some);
        expect(found).toEqual(lines);
      },
    ),
    { seed: 1 },
  );
});
