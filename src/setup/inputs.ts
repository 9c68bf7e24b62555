// Arguments, results and recordings, whether an option or a config gives them.
import type { CallToolResult } from "@modelcontextprotocol/client";
import { CallToolResultSchema } from "@modelcontextprotocol/core";
import type { Case, Choices } from "../check/plan";
import type { CaseConfig } from "../config/config";
import { about, parseObject, pathFrom, readOption, readRecording } from "../files/files";
import { refuseDeepNesting, refuseOversizedArguments } from "../recording/limits";
import { whyNoCalls, type Recording } from "../recording/recording";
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
  if (args !== undefined) choices.arguments = await about(`${prefix}args`, () => readArguments(args));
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
  return recording;
}

async function readArguments(option: string): Promise<JsonObject> {
  const text = await readOption(option, "a call's arguments");
  refuseOversizedArguments(text);
  return parseObject(text);
}

export async function readResult(option: string): Promise<CallToolResult> {
  const result = parseObject(await readOption(option, "a tool's result"));
  refuseDeepNesting(result);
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
