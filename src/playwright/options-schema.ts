// Playwright runs tests without checking their types, so a misspelt option would pass unnoticed.
import { CallToolResultSchema } from "@modelcontextprotocol/core";
import * as z from "zod";
import { only, steps, target } from "../config/validate";
import type { ConformOptions, MountOptions } from "./options";

const names = z.array(z.string());
const data = z.union([z.looseObject({}), z.string()], "Give an object, or the path of a JSON file");

export const answersSchema = z
  .union(
    [z.enum(["refusal", "failure"]), z.record(z.string(), CallToolResultSchema)],
    'Give "refusal", "failure", or tool results by the names of their tools',
  )
  .optional();

export const optionsSchema = only({
  target: z.preprocess((value) => (typeof value === "string" ? undefined : value), target.optional()),
  tool: z.string(),
  args: data,
  result: data,
  recording: z.string(),
  case: z.string(),
  host: z.union([z.string(), names.min(1)], "Give an id, or a list of them"),
  allowCalls: z.union([z.boolean(), names], "Give true, false, or a list of names"),
  allowErrors: z.union([z.boolean(), z.instanceof(RegExp)], "Give true, or a regular expression"),
  viewlabConfig: z.union([z.string(), z.literal(false)], "Give a path, or false"),
  offline: z.boolean(),
  paused: z.boolean(),
  context: z.looseObject({}),
  answers: answersSchema,
  rules: names,
  steps,
  strict: z.boolean(),
} satisfies Record<keyof (MountOptions & ConformOptions), z.ZodType>).partial();
