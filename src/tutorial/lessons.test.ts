import { readdirSync, readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { formatList } from "../report/list";
import { reportWith, result } from "../report/report.fixture";
import { RULES } from "../rules/catalogue";
import { lessonOn, RULES_BY_LESSON } from "../rules/lessons";
import { pageOf } from "../rules/pages";
import { parseTextLink } from "./text-link";
import { LESSONS } from "./lessons";

test("the rules link to the lessons that teach them", () => {
  expect(Object.entries(RULES_BY_LESSON)).toEqual(
    LESSONS.map(({ slug, rules, related }) => [slug, [...rules, ...related]]),
  );
  for (const { slug, number, rules, related } of LESSONS) {
    for (const id of [...rules, ...related]) {
      expect(RULES.map((rule) => rule.id)).toContain(id);
      expect(lessonOn(id).url).toBe(`tutorial.html#${slug}`);
      expect(formatList(reportWith([result(id, "fail")]))).toContain(`tutorial.html#${slug}`);
      expect(pageOf(id)).toContain(`[Lesson ${number} of the tutorial](tutorial.html#${slug})`);
    }
  }
});

test.each(LESSONS.filter(({ rules }) => rules.length > 0))(
  "$slug has a task, a hint, a solution and a clause",
  ({ text, hint, solution, files, focus, tasks }) => {
    expect(tasks).not.toEqual([]);
    expect(text).toContain("## Your turn");
    expect(text).toMatch(/specification\/2026-01-26\/apps\.mdx#/);
    expect(hint).toBeTruthy();
    expect(solution).toBeTruthy();
    expect(solution).not.toBe(files[focus]);
  },
);

test.each(LESSONS.filter(({ solution }) => solution))(
  "$slug has wrong fixes, and another right one",
  ({ number, slug }) => {
    const names = readdirSync(`src/tutorial/lessons/${String(number).padStart(2, "0")}-${slug}`);
    expect(names.filter((name) => name.startsWith("wrong-")).length).toBeGreaterThan(1);
    expect(names.filter((name) => name.startsWith("right-")).length).toBeGreaterThan(0);
  },
);

test.each(LESSONS)("$slug points only at what there is", ({ text, files }) => {
  for (const [, href] of text.matchAll(/\]\((#[^)]*)\)/g)) {
    const [kind, name, word = ""] = parseTextLink(href) ?? [];
    expect(kind, href).toBeDefined();
    if (kind === "file") expect(files[name], href).toContain(word);
  }
});

test("the last lesson's commands are those of the guides", () => {
  const guides = ["README.md", "docs/ci.md"].map((path) => readFileSync(path, "utf8")).join();
  const commands = LESSONS.at(-1).text.match(/np(x viewlab|m install --)[^`\n]*/g);
  expect(commands.length).toBeGreaterThan(2);
  for (const command of commands) expect(guides).toContain(command);
});
