import * as z from "zod";
import type { Rule } from "../rules/rule";

/** The project that a lesson plays, by file name. */
export type Files = Record<string, string> & Record<"view.html" | "server.json", string>;

export const PANELS = ["Messages", "Stream", "Model"] as const;

const list = z.string().transform((text) => text.split(/,\s*/));

const frontMatterSchema = z.strictObject({
  title: z.string(),
  part: z.string(),
  /** The rules that fail before the mend and pass after it, or `all`. */
  rule: list.default([]),
  /** Further rules that the text explains. */
  related: list.default([]),
  panel: z.enum(PANELS).default("Messages"),
  speed: z.coerce.number().positive().default(1),
  /** Fixes the height of the host's container. */
  height: z.coerce.number().positive().optional(),
});

export interface LessonText extends Omit<z.infer<typeof frontMatterSchema>, "rule"> {
  rules: string[];
  /** It holds the app to every rule, and not just to the errors. */
  checksAll: boolean;
  /** Markdown, like the hint. */
  text: string;
  hint?: string;
}

export interface Lesson extends LessonText {
  number: number;
  slug: string;
  /** As the learner finds them. */
  files: Files;
  /** The file that the editor opens. */
  focus: keyof Files;
  /** That file, mended. A lesson that only explores has none. */
  solution?: string;
  /** What its `tasks.ts` asks for. */
  tasks: Rule[];
  /** What the app has learnt to do in earlier lessons, and must still do. */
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
