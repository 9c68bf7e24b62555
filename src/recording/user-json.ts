// The one way in which JSON that the user wrote is read.
import { printParseErrorCode, visit } from "jsonc-parser/lib/esm/main.js";
import { isObject, type JsonObject } from "../values/json";
import { refuseDepth } from "./limits";

/** Extra depth to allow, since the nesting limit is for arguments and results, and a config wraps those. */
const WRAPPING_LEVELS = 8;

/**
 * Reads JSON as editors allow it, with comments and trailing commas. A number that would change is refused. An
 * error gives the line and quotes nothing, since the text may hold a key.
 */
export function parseUserJson(text: string): unknown {
  const top: unknown[] = [];
  const open: object[] = [top];
  let key = "";

  function add(value: unknown): void {
    const parent = open.at(-1);
    if (Array.isArray(parent)) parent.push(value);
    // An assignment would take the key "__proto__" for the prototype.
    else Object.defineProperty(parent, key, { value, enumerable: true, writable: true, configurable: true });
  }
  function begin(container: object): void {
    refuseDepth(open.length - WRAPPING_LEVELS);
    add(container);
    open.push(container);
  }
  const place = (line: number, column: number): string => `at line ${line + 1}, column ${column + 1}`;

  visit(
    text,
    {
      onObjectBegin: () => begin({}),
      onArrayBegin: () => begin([]),
      onObjectEnd: () => void open.pop(),
      onArrayEnd: () => void open.pop(),
      onObjectProperty: (name) => void (key = name),
      onLiteralValue(value: unknown, offset, length, line, column) {
        if (typeof value === "number" && !survivesParsing(value, text.slice(offset, offset + length)))
          throw new Error(
            `The number ${place(line, column)} is too large for JavaScript, which would change it. Write it as a string.`,
          );
        add(value);
      },
      onError(code, _offset, _length, line, column) {
        const fault = printParseErrorCode(code).replace(/\B[A-Z]/g, " $&");
        throw new Error(`This is not JSON: ${fault.toLowerCase()} ${place(line, column)}.`);
      },
    },
    { allowTrailingComma: true },
  );
  return top[0];
}

export function parseUserObject(text: string): JsonObject {
  const value = parseUserJson(text);
  if (!isObject(value)) throw new Error("This must be a JSON object, in braces.");
  return value;
}

/** Whether a number survives parsing. Rounding a fraction is harmless, but a whole number may be an id. */
function survivesParsing(value: number, written: string): boolean {
  if (!/^-?\d+$/.test(written)) return Number.isFinite(value);
  return Number.isSafeInteger(value) || String(value) === written;
}
