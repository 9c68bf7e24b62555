const OPENING_FENCE = /^\s*(`{3,}).*(\n|$)/;

/** The Mermaid source in a call's arguments, which may be half-written. Models sometimes fence it. */
export function sourceOf({ code, diagram }: Record<string, unknown>): string {
  const given = [code, diagram].find((value) => typeof value === "string" && value !== "");
  const text = typeof given === "string" ? given : "";
  const [opening, fence] = OPENING_FENCE.exec(text) ?? [];
  return opening ? (text.slice(opening.length).split(`\n${fence}`)[0] ?? "") : text;
}

/** Wraps the source in a Markdown code block, with a fence that the source cannot close. */
export function fenced(source: string): string {
  let fence = "```";
  while (source.includes(fence)) fence += "`";
  return `${fence}mermaid\n${source}\n${fence}`;
}

/** The source in the first Mermaid block of some Markdown. */
export function sourceIn(markdown: string): string {
  const start = markdown.search(/^`{3,}mermaid$/m);
  return start < 0 ? "" : sourceOf({ code: markdown.slice(start) });
}
