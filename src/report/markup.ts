import { inertLines } from "./terminal";

/** HTML or XML that we wrote, as opposed to text. */
export class Markup {
  constructor(readonly source: string) {}
}

type Part = Markup | string | number | false | undefined | Part[];

/** A template in which every string is text, in an element or in a quoted attribute alike. */
export function markup(literals: TemplateStringsArray, ...parts: Part[]): Markup {
  return new Markup(String.raw({ raw: literals }, ...parts.map(sourceOf)));
}

/** Text that must reach the parser unchanged, such as a document in `srcdoc`. It holds nothing for a log to act on. */
export function verbatim(text: string): Markup {
  return new Markup(text.replace(/[&<>"'\p{Cc}]|#(?=#)/gu, (character) => `&#${character.charCodeAt(0)};`));
}

function sourceOf(part: Part): string {
  if (part instanceof Markup) return part.source;
  if (Array.isArray(part)) return part.map(sourceOf).join("");
  return part === undefined || part === false ? "" : verbatim(inertLines(String(part))).source;
}
