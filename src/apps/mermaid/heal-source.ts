/** The keywords that open a block which `end` closes, by the diagram's first word. */
const BLOCK_OPENERS: Record<string, RegExp> = {
  flowchart: /^subgraph\b/,
  graph: /^subgraph\b/,
  sequenceDiagram: /^(loop|alt|opt|par|critical|break|rect|box)(\s|$)/,
};

/** Makes half-written Mermaid drawable: drops the unfinished line and closes the open blocks. */
export function healSource(partial: string): string {
  const lines = partial.split("\n").slice(0, -1);
  const statements = lines.map((line) => line.trim());
  const kind = Object.keys(BLOCK_OPENERS).find((word) =>
    statements.some((statement) => statement.startsWith(word)),
  );
  const [opener, closer] = kind ? [BLOCK_OPENERS[kind], "end"] : [/\{$/, "}"];

  const opened = statements.filter((statement) => opener?.test(statement)).length;
  const closed = statements.filter((statement) => statement === closer).length;
  return [...lines, ...Array<string>(Math.max(0, opened - closed)).fill(closer)].join("\n");
}
