import { expect, test } from "vitest";
import { judged, TOOL } from "../evidence.fixture";
import { annotations } from "./annotations";

const HINTS = { title: "Show", readOnlyHint: true, destructiveHint: false, openWorldHint: false };
const SOUND = { ...TOOL, description: "Shows it.", annotations: HINTS };

function verdict(directory, change, others = []) {
  const tool = { ...SOUND, ...change };
  return judged(annotations, {}, { tool, host: { directory }, server: { tools: [tool, ...others] } });
}

test.each([
  ["none", { annotations: {} }, /^inapplicable/],
  ["openai", {}, /^pass/],
  ["openai", { annotations: { readOnlyHint: true } }, /^fail.*Set destructiveHint and openWorldHint.*"show"/],
  ["openai", { annotations: { ...HINTS, title: undefined } }, /^pass/],
  ["openai", { description: " " }, /^fail.*description/],
  ["anthropic", { annotations: { title: "Show", readOnlyHint: true } }, /^pass/],
  ["anthropic", { annotations: { title: "Save", destructiveHint: false } }, /^pass/],
  ["anthropic", { annotations: { title: "Save", readOnlyHint: false } }, /^fail.*destructiveHint/],
  ["anthropic", { title: "Show", annotations: { readOnlyHint: true } }, /^fail.*Repeat the tool's title/],
  ["anthropic", { name: "a".repeat(64) }, /^pass/],
  ["anthropic", { name: "a".repeat(65) }, /^fail.*64 characters/],
])("the directory %s, and %j", async (directory, change, expected) => {
  expect(await verdict(directory, change)).toMatch(expected);
});

test("tools without a View count too, and those that lack the same are one finding", async () => {
  const others = [..."abcdefg"].map((name) => ({ name, annotations: HINTS }));
  expect(await verdict("openai", {}, others)).toMatch(
    /^fail: [^:]*tools "a", "b", "c", "d", "e" and 2 more\.$/,
  );
});

test("a tool with another View is left to its own verdict", async () => {
  expect(await verdict("openai", {}, [{ ...TOOL, name: "other" }])).toBe("pass");
});

test("a name that two tools share", async () => {
  expect(await verdict("openai", {}, [SOUND])).toMatch(/^fail.*unique/);
});
