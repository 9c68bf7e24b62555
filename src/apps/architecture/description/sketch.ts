import * as z from "zod";
import { LIMITS } from "./limits";
import { descriptionSchema, type Sketch } from "./schema";
import { excessOf, isOversized } from "./validate";

/**
 * The drawable part of a description that is half written, or wrong.
 * It follows the schema, so a new field streams without further work.
 */
export function sketchOf(ir: unknown): Sketch {
  const sketch: Sketch = isOversized(ir) ? {} : salvageFields(descriptionSchema, ir);
  return excessOf(sketch).length > 0 ? {} : sketch;
}

function salvage(schema: z.core.$ZodType, value: unknown): unknown {
  if (schema instanceof z.ZodOptional) return value === undefined ? value : salvage(schema.unwrap(), value);
  if (schema instanceof z.ZodObject) return salvageObject(schema, value);
  if (schema instanceof z.ZodArray) {
    const items: unknown[] = Array.isArray(value) ? value.slice(0, LIMITS.list) : [];
    return items.map((item) => salvage(schema.element, item)).filter((item) => item !== undefined);
  }
  return z.safeParse(schema, value).data;
}

/**
 * A missing list counts as empty, so that a group appears before its members. If any other required field is missing,
 * the object is left out until that field arrives.
 */
function salvageObject(schema: z.ZodObject, value: unknown): object | undefined {
  if (!isObject(value)) return undefined;
  const fields = salvageFields(schema, value);
  const drawable = Object.entries(schema.shape).every(
    ([key, field]) => key in fields || field instanceof z.ZodOptional,
  );
  return drawable ? fields : undefined;
}

function salvageFields(schema: z.ZodObject, value: unknown): Record<string, unknown> {
  const written = isObject(value) ? value : {};
  const fields = Object.entries(schema.shape).map(([key, field]) => [key, salvage(field, written[key])]);
  return Object.fromEntries(fields.filter(([, field]) => field !== undefined));
}

function isObject(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}
