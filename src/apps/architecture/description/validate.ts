import * as z from "zod";
import { componentsOf } from "./components";
import { LIMITS } from "./limits";
import type { RegistryName } from "./registries";
import { descriptionSchema, type Description, type Sketch } from "./schema";

export interface Problem {
  /** Such as `core.subLayers[0].type`. */
  path: string;
  message: string;
  allowed?: string[];
}

export interface Rejection {
  valid: false;
  errors: Problem[];
  /** How many more errors were left out. */
  omitted?: number;
}

type Validation = { valid: true; description: Description } | Rejection;

/** More errors than this would fill the model's context and tell it nothing new. */
const MAX_PROBLEMS = 20;
const MAX_QUOTED = 60;

const REGISTRY_OF_FIELD: Record<string, RegistryName> = {
  type: "sub-layers",
  color: "colors",
  colorFamily: "colors",
  icon: "icons",
};

export function validate(ir: unknown): Validation {
  if (isOversized(ir)) return invalid([tooLarge(`${LIMITS.characters} characters of JSON`)]);
  const parsed = descriptionSchema.safeParse(ir, { reportInput: true });
  const problems = parsed.success
    ? [...excessOf(parsed.data), ...danglingNotes(parsed.data)]
    : parsed.error.issues.flatMap(explain);
  return parsed.success && problems.length === 0
    ? { valid: true, description: parsed.data }
    : invalid(problems);
}

export function isOversized(ir: unknown): boolean {
  try {
    return (JSON.stringify(ir)?.length ?? 0) > LIMITS.characters;
  } catch {
    // The value is nested so deeply that the stack overflowed.
    return true;
  }
}

function invalid(problems: Problem[]): Rejection {
  const omitted = problems.length - MAX_PROBLEMS;
  return { valid: false, errors: problems.slice(0, MAX_PROBLEMS), ...(omitted > 0 && { omitted }) };
}

function explain(issue: z.core.$ZodIssue): Problem[] {
  const path = pathText(issue.path);
  switch (issue.code) {
    case "invalid_value": {
      const registry = REGISTRY_OF_FIELD[String(issue.path.at(-1))];
      const fault = issue.input === undefined ? "Required." : `${quote(issue.input)} is not allowed.`;
      const advice = registry ? ` See get_registry with name "${registry}".` : "";
      return [{ path, message: fault + advice, allowed: issue.values.map(String) }];
    }
    case "unrecognized_keys":
      return issue.keys.map((key) => ({
        path: pathText([...issue.path, key.slice(0, MAX_QUOTED)]),
        message: "Unknown field.",
        allowed: fieldsAt(issue.path),
      }));
    case "invalid_type": {
      const found = issue.input === undefined ? "but it is missing" : `not ${quote(issue.input)}`;
      return [{ path, message: `Must be of type ${issue.expected}, ${found}.` }];
    }
    default:
      return [{ path, message: `${issue.message}.` }];
  }
}

export function excessOf(sketch: Sketch): Problem[] {
  const count = componentsOf(sketch).length;
  return count > LIMITS.components ? [tooLarge(`${LIMITS.components} components`)] : [];
}

function tooLarge(limit: string): Problem {
  return {
    path: pathText([]),
    message: `Larger than the limit of ${limit}. Split it into several diagrams.`,
  };
}

function danglingNotes(description: Description): Problem[] {
  const allowed = (description.notes ?? []).map((_note, index) => String(index + 1));
  return componentsOf(description)
    .filter(({ component }) => (component.note ?? 0) > allowed.length)
    .map(({ path, component }) => ({
      path: pathText([...path, "note"]),
      message: `There is no note ${component.note} in "notes".`,
      ...(allowed.length > 0 && { allowed }),
    }));
}

function fieldsAt(path: PropertyKey[], schema: unknown = descriptionSchema): string[] {
  if (schema instanceof z.ZodOptional) return fieldsAt(path, schema.unwrap());
  if (schema instanceof z.ZodArray) return fieldsAt(path.slice(1), schema.element);
  const { shape } = schema as z.ZodObject;
  return path.length === 0 ? Object.keys(shape) : fieldsAt(path.slice(1), shape[String(path[0])]);
}

function pathText(path: PropertyKey[]): string {
  return z.core.toDotPath(path) || "(root)";
}

function quote(value: unknown): string {
  const json = JSON.stringify(value);
  return json.length > MAX_QUOTED ? `${json.slice(0, MAX_QUOTED)}…` : json;
}
