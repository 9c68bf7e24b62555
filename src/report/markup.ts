import { escapeForTerminal } from "./terminal";

/** HTML or XML that we wrote, as opposed to text. */
export class Markup {
  constructor(readonly source: string) {}
}

type Part = Markup | string | number | false | undefined | Part[];

/**
 * A template tag that escapes every interpolated string, so that it is safe in an element or in a quoted
 * attribute.
 */
export function markup(literals: TemplateStringsArray, ...parts: Part[]): Markup {
  return new Markup(String.raw({ raw: literals }, ...parts.map(sourceOf)));
}

/**
 * Escapes text that must reach the parser unchanged, such as a document in `srcdoc`. The output holds no control
 * characters or CI commands, so it is safe to print in a log.
 */
export function verbatim(text: string): Markup {
  return new Markup(text.replace(/[&<>"'\p{Cc}]|#(?=#)/gu, (character) => `&#${character.charCodeAt(0)};`));
}

function sourceOf(part: Part): string {
  if (part instanceof Markup) return part.source;
  if (Array.isArray(part)) return part.map(sourceOf).join("");
  return part === undefined || part === false ? "" : verbatim(escapeForTerminal(String(part))).source;
}
