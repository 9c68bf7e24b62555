const PAGES = import.meta.glob<string>("./*/*.md", { query: "?raw", import: "default", eager: true });

/** A rule's page, in Markdown. */
export function pageOf(ruleId: string): string | undefined {
  return PAGES[`./${ruleId}.md`];
}
