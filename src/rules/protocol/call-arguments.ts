// Decides whether wrong arguments in a View's call are the View's fault, or may have been caused by Viewlab.
import type { Tool } from "@modelcontextprotocol/client";
import { dig, isObject } from "../../values/json";
import { validatorOf, type Misfit } from "../json-schema";
import { shapeOf } from "./schema-shape";

/** What Viewlab had done before a call that may have affected its arguments. */
export interface Circumstances {
  /** Viewlab has used a control, and so has decided what the View's fields hold. */
  acted: boolean;
  /** The texts that Viewlab has typed into those fields. */
  typed: string[];
  /** Viewlab has made up or withheld a result or an answer, which may have left the View without a value. */
  lacksData: boolean;
  /** Whether a value may come from data that Viewlab made up. */
  isInvented(value: unknown): boolean;
}

/** The values that an empty form field turns into. A Trace stores `NaN` as the string "NaN". */
const BLANKS: unknown[] = ["", null, "NaN"];
/**
 * Type errors that no typed text can cause: the schema wants a list or an object, or the View turned a string
 * into something else.
 */
const WRONG_WHATEVER_IS_TYPED = /^Instance type .* Expected "(array|object|string)"/;
const MISSING = /^Instance does not have required property/;

/**
 * Returns the misfits that are the View's own fault. `rejected` says that the server has refused the arguments,
 * which shows that it enforces more of the schema than `shapeOf` keeps.
 */
export function ownMisfits(
  tool: Tool,
  input: unknown,
  rejected: boolean,
  circumstances: Circumstances,
): Misfit[] {
  const misfitsOf = (schema: object): Misfit[] => {
    const validate = validatorOf(schema);
    // A schema that cannot be used says nothing about the View.
    return typeof validate === "string" ? [] : validate(input).filter(({ pointer }) => pointer !== undefined);
  };
  const [ofShape, all] = [misfitsOf(shapeOf(tool.inputSchema)), misfitsOf(tool.inputSchema)];
  const excused = all.filter((misfit) => isExcused(misfit, tool, input, circumstances));
  // If a value from Viewlab is among the misfits, the server may have refused the call for that value alone.
  if (rejected && excused.length === 0) return all;
  // If a value fits none of several alternatives, the validator reports a misfit for each, though the View meant
  // only one. So if one of those misfits is excused, all of them are.
  const choices = all.filter(
    (misfit) => /subschema/.test(misfit.text) && excused.some((other) => liesIn(other, misfit)),
  );
  // The misfits come from validating against the whole schema, since that is the one that the author knows.
  return all.filter(
    (misfit) =>
      ofShape.some(({ pointer }) => pointer === misfit.pointer) &&
      !excused.includes(misfit) &&
      !choices.some((choice) => liesIn(misfit, choice)),
  );
}

function liesIn(inner: Misfit, outer: Misfit): boolean {
  return `${inner.pointer}/`.startsWith(`${outer.pointer}/`);
}

function isExcused(
  { pointer = "", text }: Misfit,
  tool: Tool,
  input: unknown,
  circumstances: Circumstances,
): boolean {
  const { acted, typed, lacksData, isInvented } = circumstances;
  const value = dig(input, ...pointer.split("/").slice(1).map(keyOf));
  if (MISSING.test(text)) return lacksData && !(pointer === "" && hasStrayKey(value, tool));
  const isBlank = BLANKS.includes(value) || (Array.isArray(value) && value.length === 0);
  if (isBlank) return acted || lacksData;
  // A View may change the case of what was typed, or make a number of it.
  const isTyped =
    typeof value !== "object" &&
    typed.some((each) => String(value).toLowerCase().includes(each.toLowerCase()));
  return (isTyped && !WRONG_WHATEVER_IS_TYPED.test(text)) || isInvented(value);
}

/**
 * Whether the input has a key that the schema does not know. If so, a missing key was misnamed by the View, and
 * is not missing for lack of data.
 */
function hasStrayKey(input: unknown, { inputSchema }: Tool): boolean {
  return (
    isObject(input) && Object.keys(input).some((key) => dig(inputSchema, "properties", key) === undefined)
  );
}

function keyOf(segment: string): string {
  return decodeURI(segment).replaceAll("~1", "/").replaceAll("~0", "~");
}
