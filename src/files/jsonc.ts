import { parse, printParseErrorCode, type ParseError } from "jsonc-parser/lib/esm/main.js";
import { readText } from "./files";

/** Reads JSON as editors allow it, with comments and trailing commas. An error quotes nothing, which might be a key. */
export async function readJsonc(path: string): Promise<unknown> {
  const text = await readText(path);
  const errors: ParseError[] = [];
  const value: unknown = parse(text, errors, { allowTrailingComma: true });
  const [first] = errors;
  if (!first) return value;
  const lines = text.slice(0, first.offset).split(/\r\n?|\n/);
  const fault = printParseErrorCode(first.error)
    .replace(/\B[A-Z]/g, " $&")
    .toLowerCase();
  throw new Error(
    `This is not JSON: ${fault} at line ${lines.length}, column ${(lines.at(-1)?.length ?? 0) + 1}.`,
  );
}
