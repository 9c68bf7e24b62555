import { readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";

const files = readdirSync("src", { recursive: true })
  .map((name) => join("src", name))
  .filter((path) => /(?<!\.test|\.fixture)\.(ts|svelte)$/.test(path));

/** Those of types and those on demand too. A component may hold itself, as a tree does. */
function importsOf(file) {
  return [...readFileSync(file, "utf8").matchAll(/(?:from |import\(|import )"(\.[^"?]*)/g)]
    .map(([, specifier]) => join(dirname(file), specifier))
    .flatMap((path) => [path, `${path}.ts`].filter((each) => each !== file && files.includes(each)));
}

/** The files that `start` needs, itself included, and the cycles among them. */
function walk(start, seen = new Set(), trail = []) {
  if (trail.includes(start))
    return { seen, cycles: [[...trail.slice(trail.indexOf(start)), start].join(" > ")] };
  if (seen.has(start)) return { seen, cycles: [] };
  seen.add(start);
  return { seen, cycles: importsOf(start).flatMap((next) => walk(next, seen, [...trail, start]).cycles) };
}

test("no import leads back to its file", () => {
  const seen = new Set();
  expect(files.flatMap((file) => walk(file, seen).cycles)).toEqual([]);
});

test.each(["library.ts", "playwright/index.ts"])("%s needs nothing of the command", (entry) => {
  const needed = [...walk(join("src", entry)).seen];
  expect(needed).toContain(join("src", "config", "config.ts"));
  expect(needed.filter((path) => path.startsWith(join("src", "cli")))).toEqual([]);
});
