// Which formats are written, and where each goes.
import { extname, join, resolve } from "node:path";
import { pathFrom } from "../files/files";
import { firstRepeated } from "../values/lists";

/**
 * Each format, with the file in the output folder that it is written to when it cannot use standard output.
 */
const DEFAULT_FILES = {
  list: undefined,
  json: "report.json",
  junit: "junit.xml",
  html: "report.html",
  github: undefined,
};

export type Format = keyof typeof DEFAULT_FILES;
export const FORMATS = Object.keys(DEFAULT_FILES) as Format[];

const FORMATS_BY_ENDING: Record<string, Format> = {
  ".html": "html",
  ".htm": "html",
  ".json": "json",
  ".xml": "junit",
};

export type Reporter = { format: Format } & ({ file: string } | { stream: "stdout" | "stderr" });

interface ReporterOptions {
  /** Each is `format` or `format=file`, or several of those separated by commas. */
  names: string[];
  /**
   * Whether `names` came from the command line. If not, a known extension of `output` decides that file's
   * format.
   */
  chosen?: boolean;
  /** The folder that the files in `names` are relative to. */
  folder: string;
  output?: string;
  outputDir: string;
  /** Standard output is a terminal. */
  terminal: boolean;
}

export function planReporters({
  names,
  chosen,
  folder,
  output,
  outputDir,
  terminal,
}: ReporterOptions): Reporter[] {
  const wanted = [...new Set(names.flatMap((name) => name.split(/,\s*(?=\w+(?:[=,]|$))/)))].map((name) =>
    parse(name, folder),
  );
  const implied =
    output === undefined || chosen ? undefined : FORMATS_BY_ENDING[extname(output).toLowerCase()];
  if (implied) {
    const waiting = wanted.find(({ format, file }) => format === implied && file === undefined);
    if (waiting) waiting.file = output;
    else wanted.push({ format: implied, file: output });
  } else if (output !== undefined) {
    const unplaced = wanted.filter(({ file }) => file === undefined);
    const documents = unplaced.filter(({ format }) => DEFAULT_FILES[format]);
    const [only, second] = documents.length > 0 ? documents : unplaced;
    if (!only || second)
      throw new Error(
        "--output needs exactly one reporter without a file. Give each its own, as in --reporter junit=junit.xml.",
      );
    only.file = output;
  }

  const jsonOnStdout = wanted.some(({ format, file }) => format === "json" && file === undefined);
  const reporters = wanted.map(({ format, file }): Reporter => {
    if (file !== undefined) return { format, file };
    const defaultFile = DEFAULT_FILES[format];
    if (!defaultFile) return { format, stream: jsonOnStdout ? "stderr" : "stdout" };
    const printed = format === "json" || (wanted.length === 1 && !(format === "html" && terminal));
    return printed ? { format, stream: "stdout" } : { format, file: join(outputDir, defaultFile) };
  });

  const files = reporters.flatMap((reporter) => ("file" in reporter ? resolve(reporter.file) : []));
  const shared = firstRepeated(files);
  if (shared) throw new Error(`Two reporters would write ${shared}.`);
  // The result is always shown, and so is not lost if a file cannot be written.
  if (files.length === reporters.length)
    reporters.unshift({
      format: "list",
      stream: wanted.some(({ format }) => format === "list") ? "stdout" : "stderr",
    });
  return reporters;
}

function parse(name: string, folder: string): { format: Format; file?: string } {
  const [, word, file] = /^([^=]*)(?:=(.*))?$/s.exec(name) ?? [];
  const format = FORMATS.find((known) => known === word);
  if (!format) throw new Error(`There is no reporter "${word}". Allowed choices are ${FORMATS.join(", ")}.`);
  if (file === "") throw new Error(`The reporter "${name}" names no file.`);
  return { format, file: file && pathFrom(folder, file) };
}
