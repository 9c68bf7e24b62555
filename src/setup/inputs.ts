// Arguments, results and recordings, whether an option or a config gives them.
import type { CallToolResult } from "@modelcontextprotocol/client";
import { CallToolResultSchema } from "@modelcontextprotocol/core";
import type { Case, Choices } from "../check/plan";
import type { CaseConfig } from "../config/config";
import { about, pathFrom, readObject, readRecording } from "../files/files";
import { byteLength, refuseDeepNesting, refuseOversized, type Limited } from "../recording/limits";
import { whyNoCalls, type Recording } from "../recording/recording";
import { parseUserObject } from "../recording/user-json";
import { schemaIssue } from "../rules/schema-issue";
import type { JsonObject } from "../values/json";

export interface InputOptions {
  tool?: string;
  /** JSON, or `@file`. */
  args?: string;
  /** JSON, or `@file`. */
  result?: string;
  recording?: string;
}

export async function readChoices(
  { tool, args, result, recording }: InputOptions,
  prefix = "--",
): Promise<Choices> {
  const choices: Choices = { tool };
  if (args !== undefined)
    choices.arguments = await about(`${prefix}args`, () => readOption(args, "a call's arguments"));
  if (result !== undefined) choices.result = await about(`${prefix}result`, () => readResult(result));
  if (recording !== undefined) choices.recording = await readCalls(recording);
  return choices;
}

export async function readCase(given: CaseConfig, folder: string): Promise<Case> {
  return { ...(await readChoices(caseAsOptions(given, folder), "")), name: given.name, steps: given.steps };
}

export function caseAsOptions(
  { tool, args, result, recording }: Omit<CaseConfig, "answers">,
  folder: string,
): InputOptions {
  const asOption = (value?: object | string): string | undefined =>
    typeof value === "string" ? `@${pathFrom(folder, value)}` : JSON.stringify(value);
  return {
    tool,
    args: asOption(args),
    result: asOption(result),
    recording: recording && pathFrom(folder, recording),
  };
}

async function readCalls(path: string): Promise<Recording> {
  const recording = await readRecording(path);
  if (recording.calls.length === 0) throw new Error(`${path}: ${whyNoCalls(recording)}`);
  const changed = recording.calls.find((call) => holdsUnsafeInteger(call.arguments));
  if (changed)
    throw new Error(
      `${path}: The arguments of ${changed.name} hold a whole number that is too large for JavaScript, which may change it. Give them with --args.`,
    );
  return recording;
}

/**
 * Finds integers that may have lost precision. The arguments are already parsed, so the original digits are
 * gone.
 */
function holdsUnsafeInteger(value: unknown): boolean {
  if (typeof value === "number") return /^-?\d+$/.test(String(value)) && !Number.isSafeInteger(value);
  return typeof value === "object" && value !== null && Object.values(value).some(holdsUnsafeInteger);
}

/** An option that takes JSON or `@file`. */
async function readOption(option: string, limit: Limited): Promise<JsonObject> {
  const path = option.startsWith("@") && option.slice(1);
  if (path === false && /^[^{]*\.json$/i.test(option))
    throw new Error(`This is not JSON. To read a file, write @${option}.`);
  refuseOversized(limit, byteLength(option));
  const value = path === false ? parseUserObject(option) : await about(path, () => readObject(path, limit));
  refuseDeepNesting(value);
  return value;
}

export async function readResult(option: string): Promise<CallToolResult> {
  const result = await readOption(option, "a tool's result");
  const issue =
    "content" in result || "structuredContent" in result
      ? schemaIssue(CallToolResultSchema, result)
      : "content is missing";
  if (issue)
    throw new Error(
      `This is not a tool result: ${issue}. One looks like {"content":[],"structuredContent":{…}}.`,
    );
  return CallToolResultSchema.parse(result);
}
