import { CallToolResultSchema } from "@modelcontextprotocol/core";
import * as z from "zod";
import { loadRecording } from "../../recording/saved";

export const objectSchema = z.record(z.string(), z.unknown());

export const answersSchema = z.record(
  z.string(),
  z.array(z.object({ args: objectSchema.optional(), result: objectSchema })),
);

export const stepsSchema = z.array(
  z.object({
    do: z.enum(["click", "hover", "choose", "fill", "slide", "press", "drag"]),
    on: z.string().optional(),
    nth: z.int().positive().optional(),
    value: z.string().optional(),
  }),
);

export const choicesSchema = z
  .object({
    tool: z.string(),
    arguments: objectSchema,
    result: CallToolResultSchema,
    recording: z.unknown().transform(loadRecording),
    answers: answersSchema,
    steps: stepsSchema,
  })
  .partial();
