import { expect, test } from "vitest";
import { fenced } from "../source";
import { NO_CALL, withEdit, withInput, withPartial, withResult } from "./call";

const code = "flowchart LR\n  A --> B";
const written = withInput(NO_CALL, { code });

test("a partial may hold anything", () => {
  for (const partial of [undefined, {}, { code: 1, title: null, theme: "for" }, { code: "```mer" }])
    expect(withPartial(NO_CALL, partial)).toEqual({ ...NO_CALL, phase: "streaming" });
});

test("a late partial does not replace the input", () => {
  expect(withPartial(written, { code: "flowchart LR\n" })).toBe(written);
});

test("edits outlive a repeated input, but not another diagram", () => {
  const edited = withEdit(written, `${code} --> C`);
  expect(withInput(edited, { code })).toEqual(edited);
  expect(withInput(edited, { code: "pie" }).edited).toBeUndefined();
});

test("a result stands in for an input that never came", () => {
  const result = { content: [{ type: "text", text: `Title:\n\n${fenced(code)}` }] };
  expect(withResult(NO_CALL, result)).toMatchObject({ phase: "written", original: code });
  expect(withResult(written, {})).toEqual(written);
});
