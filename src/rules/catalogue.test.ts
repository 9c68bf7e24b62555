import { existsSync, readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { specimensIn } from "../../conformance/support/specimen-files";
import { RULES, selectRules } from "./catalogue";
import { pageOf } from "./pages";

const [broken, sound] = [specimensIn("broken"), specimensIn("sound")];

test.each(RULES.map(({ id }) => id))(
  "%s has a page, a unit test, a broken specimen and a sound look-alike",
  (id) => {
    expect(pageOf(id)?.match(/^##? .*/gm)).toEqual([
      `# ${id}`,
      "## Why",
      "## How it is checked",
      "## Wrong",
      "## Right",
    ]);
    expect(existsSync(`src/rules/${id}.test.ts`)).toBe(true);
    expect(broken.map(({ rule }) => rule)).toContain(id);
    expect(sound.flatMap(({ resembles }) => resembles)).toContain(id);
  },
);

test("selects by id or family", () => {
  const ids = selectRules(["runtime", "size/settles"]).map(({ id }) => id);
  expect(ids).toEqual(["runtime/no-errors", "runtime/responsive", "size/settles"]);
});

test("the table in the docs lists each rule with its level", () => {
  const rows = readFileSync("docs/rules.md", "utf8").matchAll(/^\| \[(.+?)\]\S+ +\| (\w+)/gm);
  expect([...rows].map(([, id, level]) => [id, level])).toEqual(RULES.map(({ id, level }) => [id, level]));
});
