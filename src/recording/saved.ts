import * as z from "zod";
import { dig, isObject, type JsonObject } from "../values/json";
import { refuseDeepNesting, refuseOversizedArguments } from "./limits";
import { textOf, type Recording } from "./recording";

const LEVELS_AROUND_A_RESULT = 4;
const MAX_ISSUES_SHOWN = 5;

const provenance = z.enum(["captured", "synthesized"]);
const recordingSchema = z.looseObject({
  version: z.literal(1),
  origin: provenance,
  timing: provenance,
  calls: z.array(
    z.looseObject({
      name: z.string(),
      deltas: z.array(z.looseObject({ text: z.string(), atMs: z.number().nonnegative() })),
      complete: z.boolean(),
      // Not z.record, which would drop a `__proto__` key.
      arguments: z.custom<JsonObject>(isObject, "expected an object").nullable(),
      result: z.looseObject({ content: z.unknown(), isError: z.boolean() }).optional(),
    }),
  ),
  error: z.string().optional(),
});

export function isSavedRecording(value: unknown): boolean {
  return dig(value, "version") !== undefined && dig(value, "calls") !== undefined;
}

export function loadRecording(value: unknown): Recording {
  const version = dig(value, "version");
  if (typeof version === "number" && version > 1) {
    throw new Error(`This Recording has format version ${version}; update Viewlab to open it.`);
  }
  const parsed = recordingSchema.safeParse(value);
  if (!parsed.success) {
    const issues = parsed.error.issues.slice(0, MAX_ISSUES_SHOWN);
    throw new Error(`This Recording is damaged:\n${z.prettifyError({ issues })}`);
  }
  refuseDeepNesting(value, 1 - LEVELS_AROUND_A_RESULT);
  for (const call of parsed.data.calls) {
    refuseOversizedArguments(textOf(call.deltas));
    refuseOversizedArguments(JSON.stringify(call.arguments));
  }
  return parsed.data;
}
