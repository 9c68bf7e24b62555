import { lessonOn } from "./lessons";

const PAGES = import.meta.glob<string>("./*/*.md", { query: "?raw", import: "default", eager: true });

/** A rule's page, in Markdown. It ends with a link to its lesson, if it has one. */
export function pageOf(ruleId: string): string | undefined {
  const [page, lesson] = [PAGES[`./${ruleId}.md`], lessonOn(ruleId)];
  if (!page || !lesson) return page;
  return `${page}\n[${lesson.label}](${lesson.url}) shows this in a live View. \`viewlab open\` serves it.\n`;
}
