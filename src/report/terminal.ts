/** Control characters, direction overrides, what XML cannot hold, and the commands that CI runners act on. */
const ACTIVE_TEXT =
  /[\p{Cc}\p{Cs}\u202a-\u202e\u2066-\u2069\ufffe\uffff]|:(?=:)(?<=^\s*:)|#(?=#\w*\[)|\[(?=\[(ATTACHMENT|PROPERTY)\|)/gu;

/** Escapes one line of untrusted text, so that a terminal or a CI runner only displays it. */
export function inert(line: string): string {
  return line.replace(ACTIVE_TEXT, (character) =>
    character === "\t" ? character : `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`,
  );
}

export function escapeForTerminal(text: string): string {
  return text.split(/\r?\n/).map(inert).join("\n");
}
