import fc from "fast-check";
import { expect, test } from "vitest";
import { Healer } from "./heal";
import { healingMarks } from "./healing-marks";

test.each([
  ['{"a":"he', { kept: '{"a":"he', withheld: "", added: '"}' }],
  ['{"a":[1,2', { kept: '{"a":[1', withheld: ",2", added: "]}" }],
  ['{"a":1,"b', { kept: '{"a":1', withheld: ',"b', added: "}" }],
  ['{"a":"\\u00', { kept: '{"a":"', withheld: "\\u00", added: '"}' }],
])("marks %s", (text, marks) => expect(healingMarks(text)).toEqual(marks));

test("what it keeps and adds is the healer's value, wherever the text is cut", async () => {
  const objects = fc.dictionary(fc.string(), fc.jsonValue({ maxDepth: 3, stringUnit: "binary-ascii" }));
  await fc.assert(
    fc.asyncProperty(objects, fc.nat(), fc.nat(2), async (value, cut, indent) => {
      const whole = JSON.stringify(value, null, indent);
      const text = whole.slice(0, 1 + (cut % whole.length));
      const healer = new Healer();
      await healer.push(text);
      const { kept, added } = healingMarks(text);
      expect(JSON.stringify(JSON.parse(kept + added))).toBe(JSON.stringify(healer.current));
    }),
    { seed: 6, numRuns: 1000 },
  );
});
