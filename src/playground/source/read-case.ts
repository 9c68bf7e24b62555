// Reads a case file, as `--save-cases` and the Share dialog write it.
import { CallToolResultSchema } from "@modelcontextprotocol/core";
import * as z from "zod";
import { refuseDeepNesting } from "../../recording/limits";
import { answersSchema, objectSchema, stepsSchema } from "../share/choices-schema";
import type { Choices } from "../state/setup";

const WRAPPING_LEVELS = 4;

const caseSchema = z.object({
  version: z.literal(1, "This Viewlab reads only version 1").optional(),
  tool: z.string().optional(),
  args: objectSchema.optional(),
  result: CallToolResultSchema.optional(),
  answers: answersSchema.optional(),
  steps: stepsSchema.optional(),
});

export function readCase(json: string): Choices {
  const value: unknown = JSON.parse(json);
  refuseDeepNesting(value, -WRAPPING_LEVELS);
  const { data, error } = caseSchema.safeParse(value);
  if (error)
    throw new Error(
      `The page opens only a case that holds its own data, and names no other file:\n${z.prettifyError(error)}`,
    );
  const { tool, args, result, answers, steps } = data;
  return { tool, arguments: args, result, answers, steps };
}
