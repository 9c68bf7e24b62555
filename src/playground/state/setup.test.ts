import { expect, test } from "vitest";
import { choicesFor, setupFor, withChoices } from "./setup";

test("each tool keeps its own choices, also the first one, which the user never named", () => {
  const first = setupFor({ kind: "command" }, { arguments: { a: 1 } });
  const second = withChoices(first, { tool: "two", arguments: { b: 2 } }, "one");
  expect(choicesFor(second, "one")).toEqual({ tool: "one", arguments: { a: 1 } });

  const back = withChoices(second, choicesFor(second, "one"));
  expect(back.choices.arguments).toEqual({ a: 1 });
  expect(back.otherChoices).toEqual([{ tool: "two", arguments: { b: 2 } }]);
});

test("an example with the user's input is kept apart from the example itself", () => {
  const example = setupFor({ kind: "example", name: "mermaid" });
  expect(withChoices(example, { tool: "render-mermaid" }).id).toBe(example.id);
  expect(withChoices(example, { arguments: { code: "pie" } }).id).not.toBe(example.id);
});
