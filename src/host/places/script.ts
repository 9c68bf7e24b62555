import { isIgnored, originalPositionFor, sourceContentFor } from "@jridgewell/trace-mapping";
import { LINE_END } from "../../probe/script-names";
import type { Place } from "../../trace/place";
import { fileOfSource, isLibrary } from "./file-names";
import { NO_MAP, type MapLookup } from "./source-map";
import type { Frame } from "./stack";

/** Code with a longer line, or a greater total length, is taken to be a bundler's output. */
const HANDWRITTEN = { lineLength: 1000, length: 100_000 };
/** How much of a line is shown on either side of the column. */
const CODE_REACH = 60;

/** A script that the View has run. */
export interface Script {
  /** The position of the script's first character. */
  start: Required<Pick<Place, "file" | "line" | "column">> & Pick<Place, "inView">;
  /** Empty if the script could not be read. */
  code: string;
  lookup: MapLookup;
}

export interface Found {
  place: Place;
  /**
   * `unknown` is for a bundle without a source map, where the author's code cannot be told from a library's.
   */
  owner: "author" | "unknown" | "library";
}

export function placeIn(script: Script, frame: Frame, basePath: string): Found {
  return mapped(script.lookup, frame, basePath) ?? unmappedPlace(script, frame);
}

function mapped(lookup: MapLookup, frame: Frame, basePath: string): Found | undefined {
  if (!lookup.map) return undefined;
  const { map, url } = lookup;
  const { source, line, column } = originalPositionFor(map, { line: frame.line, column: frame.column - 1 });
  if (!source) return undefined;
  const file = fileOfSource(source, url, basePath);
  const code = codeAt(sourceContentFor(map, source)?.split(LINE_END)[line - 1], column + 1);
  const isForeign = isIgnored(map, source) || isLibrary(file) || isLibrary(frame.script);
  return { place: { file, line, column: column + 1, ...code }, owner: isForeign ? "library" : "author" };
}

function unmappedPlace({ start, code, lookup }: Script, { line, column }: Frame): Found {
  const lines = code.split(LINE_END);
  const place: Place = {
    ...start,
    line: start.line + line - 1,
    column: line === 1 ? start.column + column - 1 : column,
    ...codeAt(lines[line - 1], column),
  };
  if (!start.inView && isLibrary(start.file)) return { place, owner: "library" };
  // Code that the source map does not cover was added by the bundler.
  if (lookup.map) return { place, owner: "library" };
  const isBuilt =
    code.length > HANDWRITTEN.length || lines.some(({ length }) => length > HANDWRITTEN.lineLength);
  const unmapped = lookup.problem ?? (isBuilt ? NO_MAP : undefined);
  return unmapped ? { place: { ...place, unmapped }, owner: "unknown" } : { place, owner: "author" };
}

function codeAt(line: string | undefined, column: number): Pick<Place, "code"> {
  if (!line?.trim()) return {};
  const [before, after] = [line.slice(0, column - 1).trimStart(), line.slice(column - 1).trimEnd()];
  return {
    code: {
      before: before.length > CODE_REACH ? `…${before.slice(-CODE_REACH)}` : before,
      after: after.length > CODE_REACH ? `${after.slice(0, CODE_REACH)}…` : after,
    },
  };
}
