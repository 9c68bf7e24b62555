// Decides whether the arguments of a View's call are wrong by the View's own doing.
import type { Tool } from "@modelcontextprotocol/client";
import { dig, isObject } from "../../values/json";
import { validatorOf, type Misfit } from "../json-schema";
import { shapeOf } from "./schema-shape";

/** What Viewlab had a hand in by the time of a call. */
export interface Circumstances {
  /** It has acted on a control, and so has chosen what the View's fields hold. */
  acted: boolean;
  /** The texts that it has typed into them. */
  typed: string[];
  /** It has made up or withheld a result or an answer, which may have left the View without a value. */
  lacksData: boolean;
  /** Whether a value may come from data that it made up. */
  isInvented(value: unknown): boolean;
}

/** How an empty field arrives. A Trace keeps `NaN` by its name. */
const BLANKS: unknown[] = ["", null, "NaN"];
/** No entry in a field would have made it a list or an object, or kept it a text. */
const WRONG_WHATEVER_IS_TYPED = /^Instance type .* Expected "(array|object|string)"/;
const MISSING = /^Instance does not have required property/;

/** `rejected` says that the server has refused the arguments, and so enforces more than their shape. */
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
  // If a value of Viewlab's is among the misfits, that may be all that the server objects to.
  if (rejected && excused.length === 0) return all;
  // Where a value fits none of several alternatives, each of them has a misfit, though only one was meant.
  const choices = all.filter(
    (misfit) => /subschema/.test(misfit.text) && excused.some((other) => liesIn(other, misfit)),
  );
  // They are named in the words of the whole schema, which is the one that the author knows.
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

/** A key that the schema does not know, beside one that is missing, is a wrong name and not a lack of data. */
function hasStrayKey(input: unknown, { inputSchema }: Tool): boolean {
  return (
    isObject(input) && Object.keys(input).some((key) => dig(inputSchema, "properties", key) === undefined)
  );
}

function keyOf(segment: string): string {
  return decodeURI(segment).replaceAll("~1", "/").replaceAll("~0", "~");
}
