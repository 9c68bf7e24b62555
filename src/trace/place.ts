/** A place in the app's code: in the author's own file if a source map leads there, and otherwise in what ran. */
export interface Place {
  /** As far as the map or the address tells, such as `src/App.tsx`. It may lack folders at its start. */
  file: string;
  /** The file is the View's own HTML. */
  inView?: true;
  /** Both count from 1. */
  line: number;
  column?: number;
  /** The text of the line on either side of the column. Where it is cut short, it has an ellipsis. */
  code?: { before: string; after: string };
  /** For a bundler's output: why no source map leads from it to the author's file, and what to do about that. */
  unmapped?: string;
}

/**
 * Formats a place as `file:line`. In a bundle one line may hold the whole app, so there the column is added.
 */
export function describePlace({ file, line, column, unmapped }: Place): string {
  return unmapped && column ? `${file}:${line}:${column}` : `${file}:${line}`;
}

/** The lines that show the code at a place. */
export function detailsOf({ line, code, unmapped }: Place): string[] {
  const margin = " ".repeat(String(line).length);
  const shown = code && [
    `${line} | ${code.before}${code.after}`,
    `${margin} | ${" ".repeat(code.before.length)}^`,
  ];
  return [...(shown ?? []).map((text) => text.replaceAll("\t", " ")), ...(unmapped ? [unmapped] : [])];
}
