interface Grammar {
  header: RegExp;
  /** Text in which a line break, a semicolon or a keyword means nothing. If unfinished, it runs to the end. */
  opaque?: RegExp;
  semicolons?: true;
  block?: { opener: RegExp; closer: RegExp; closing: string };
}

/** Front matter, directives, comments and descriptions. */
const OPAQUE_EVERYWHERE = /^\s*---\r?\n[^]*?(\n---|$)|%%\{[^]*?(\}%%|$)|%%.*|accDescr\s*\{[^}]*\}?/g;
const END = { closer: /^end$/, closing: "end" };
const BRACES = { opener: /\{$/, closer: /^[^{]*\}$/, closing: "}" };

const GRAMMARS: Grammar[] = [
  {
    header: /^(flowchart|graph)/,
    // An empty subgraph would be laid out as a stray box and then leap, so its opening waits for a member.
    opaque:
      /(\bsubgraph\b[^\n]*\n\s*(direction [^\n]*\n\s*)?)+[^\n]*$|"[^"]*"?|@\{[^}]*\}?|[[({][^"\])}\n]*|\|[^"|\n]*\|?|#\w+;/g,
    semicolons: true,
    block: { ...END, opener: /^subgraph(\s|$)/ },
  },
  {
    header: /^sequenceDiagram/,
    opaque: /#\w+;/g,
    semicolons: true,
    block: { ...END, opener: /^(loop|alt|opt|par|par_over|critical|break|rect|box)(\s|$)/ },
  },
  {
    header: /^stateDiagram/,
    opaque: /\bnote (left|right) of [^:\n]*\n[^]*?(end note|$)|:.*/g,
    block: BRACES,
  },
  // An empty namespace is an error, so its opening waits for the line after it.
  { header: /^classDiagram/, opaque: /"[^"]*"?|(\bnamespace [^{\n]*\{\s*)+.*$/g, block: BRACES },
  { header: /^(erDiagram|requirementDiagram|C4|zenuml)/, block: BRACES },
  { header: /^mindmap/, opaque: /[[({]"[^"]*"?/g },
  { header: /^block/, block: { ...END, opener: /^block:/ } },
];

/** Makes half-written Mermaid drawable: drops the unfinished statement and closes the open blocks. */
export function healSource(partial: string): string {
  const code = blank(partial, OPAQUE_EVERYWHERE, " ");
  const { opaque, semicolons, block } = GRAMMARS.find(({ header }) => header.test(code.trimStart())) ?? {};
  const skeleton = (opaque ? blank(code, opaque, "_") : code).replace(/;/g, semicolons ? "\n" : ";");

  const end = Math.max(0, skeleton.lastIndexOf("\n"));
  const whole = partial.slice(0, end);
  if (!block) return whole;

  let depth = 0;
  for (const line of skeleton.slice(0, end).split("\n")) {
    if (block.opener.test(line.trim())) depth++;
    else if (depth > 0 && block.closer.test(line.trim())) depth--;
  }
  return whole + `\n${block.closing}`.repeat(depth);
}

/** Keeps the length, so that a position in the result is a position in the source. */
function blank(text: string, pattern: RegExp, filler: string): string {
  return text.replace(pattern, (match) => filler.repeat(match.length));
}
