import { existsSync } from "node:fs";
import { expect, test } from "vitest";
import { RULES, selectRules } from "./catalogue";
import { pageOf } from "./pages";

const specimens = Object.keys(import.meta.glob("../../conformance/specimens/broken/*/*"));

test.each(RULES.map(({ id }) => id))("%s has a page, a unit test and a broken specimen", (id) => {
  expect(pageOf(id)?.match(/^##? .*/gm)).toEqual([
    `# ${id}`,
    "## Why",
    "## How it is checked",
    "## Wrong",
    "## Right",
  ]);
  expect(existsSync(`src/rules/${id}.test.ts`)).toBe(true);
  expect(specimens.filter((path) => path.includes(`/${id}.`))).not.toEqual([]);
});

test("selects by id or family", () => {
  const ids = selectRules(["runtime", "size/settles"]).map(({ id }) => id);
  expect(ids).toEqual(["runtime/no-errors", "runtime/responsive", "size/settles"]);
});
