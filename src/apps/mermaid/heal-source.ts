interface Grammar {
  header: RegExp;
  /**
   * Matches text in which line breaks, semicolons and keywords are not syntax. Unfinished, it runs to the end of the
   * source.
   */
  opaque?: RegExp;
  semicolons?: true;
  block?: { opener: RegExp; closer: RegExp; closing: string };
  /**
   * Matches statements that are held back until the next one arrives, since an empty block is an error or is laid out
   * badly.
   */
  needsBody?: RegExp;
}

/** Front matter, directives, comments and descriptions. */
const OPAQUE_EVERYWHERE = /^\s*---\r?\n[^]*?(\n---|$)|%%\{[^]*?(\}%%|$)|%%.*|accDescr\s*\{[^}]*\}?/g;
const SEQUENCE_OPENER = /^(loop|alt|opt|par|par_over|critical|break|rect|box)(\s|$)/;
const END = { closer: /^end$/, closing: "end" };
const BRACES = { opener: /\{$/, closer: /^[^{]*\}$/, closing: "}" };

const GRAMMARS: Grammar[] = [
  {
    header: /^(flowchart|graph)/,
    opaque: /"[^"]*"?|@\{[^}]*\}?|[[({][^"\])}\n]*|\|[^"|\n]*\|?|#\w+;/g,
    semicolons: true,
    block: { ...END, opener: /^subgraph(\s|$)/ },
    needsBody: /^(subgraph|direction)(\s|$)/,
  },
  {
    header: /^sequenceDiagram/,
    opaque: /#\w+;/g,
    semicolons: true,
    block: { ...END, opener: SEQUENCE_OPENER },
    needsBody: SEQUENCE_OPENER,
  },
  {
    header: /^stateDiagram/,
    opaque: /\bnote (left|right) of [^:\n]*\n[^]*?(end note|$)|:.*/g,
    block: BRACES,
  },
  { header: /^classDiagram/, opaque: /"[^"]*"?/g, needsBody: /^namespace /, block: BRACES },
  { header: /^(erDiagram|requirementDiagram|C4|zenuml)/, block: BRACES },
  { header: /^mindmap/, opaque: /[[({]"[^"]*"?/g },
  { header: /^block/, block: { ...END, opener: /^block:/ } },
];

/** Makes half-written Mermaid drawable: drops the unfinished statement and closes the open blocks. */
export function healSource(partial: string): string {
  const code = blank(partial, OPAQUE_EVERYWHERE, " ");
  const { opaque, semicolons, block, needsBody } =
    GRAMMARS.find(({ header }) => header.test(code.trimStart())) ?? {};
  const skeleton = (opaque ? blank(code, opaque, "_") : code).replace(/;/g, semicolons ? "\n" : ";");

  const lines = skeleton.split("\n").slice(0, -1);
  const last = lines.findLastIndex((line) => line.trim() !== "" && !needsBody?.test(line.trim()));
  const statements = lines.slice(0, last + 1);
  const whole = partial.slice(0, statements.join("\n").length);
  if (!block) return whole;

  let depth = 0;
  for (const line of statements) {
    if (block.opener.test(line.trim())) depth++;
    else if (depth > 0 && block.closer.test(line.trim())) depth--;
  }
  return whole + `\n${block.closing}`.repeat(depth);
}

/** Replaces each match with filler of the same length, so that positions in the result are positions in the source. */
function blank(text: string, pattern: RegExp, filler: string): string {
  return text.replace(pattern, (match) => filler.repeat(match.length));
}
