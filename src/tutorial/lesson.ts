import * as z from "zod";
import type { Rule } from "../rules/rule";

/** The project that a lesson plays, by file name. */
export type Files = Record<string, string> & Record<"view.html" | "server.json", string>;

export const PANELS = ["Messages", "Stream", "Model"] as const;

const list = z.string().transform((text) => text.split(/,\s*/));

const frontMatterSchema = z.strictObject({
  title: z.string(),
  part: z.string(),
  /** The rules that fail before the fix and pass after it, or `all`. */
  rule: list.default([]),
  /** Further rules that the text explains. */
  related: list.default([]),
  panel: z.enum(PANELS).default("Messages"),
  speed: z.coerce.number().positive().default(1),
  /** If set, the host's container has this fixed height. */
  height: z.coerce.number().positive().optional(),
});

export interface LessonText extends Omit<z.infer<typeof frontMatterSchema>, "rule"> {
  rules: string[];
  /** Whether the lesson checks every rule, and not just the error-level ones. */
  checksAll: boolean;
  /** The lesson's text. Both it and the hint are Markdown. */
  text: string;
  hint?: string;
}

export interface Lesson extends LessonText {
  number: number;
  slug: string;
  /** The files as they are when the learner starts the lesson. */
  files: Files;
  /** The file that the editor opens. */
  focus: keyof Files;
  /** The fixed version of the `focus` file. A lesson with nothing to fix has none. */
  solution?: string;
  /** The tasks from the lesson's `tasks.ts`. */
  tasks: Rule[];
  /** The tasks of earlier lessons, which the app must still pass. */
  earlierTasks: Rule[];
}

/** Reads an `index.md`. */
export function parseLessonText(markdown: string): LessonText {
  const [, frontMatter = "", body = ""] =
    /^---\n(.*?)\n---\n(.*)$/s.exec(markdown.replaceAll("\r", "")) ?? [];
  const fields = frontMatter.split("\n").map((line) => line.split(/: (.*)/, 2));
  const { rule, ...rest } = frontMatterSchema.parse(Object.fromEntries(fields));
  const [text = "", hint] = body.split("\n## Hint\n");
  const checksAll = rule.includes("all");
  return { ...rest, rules: checksAll ? [] : rule, checksAll, text, hint };
}
