// The target and options that `check` and `open` share.
import { createHash } from "node:crypto";
import { basename } from "node:path";
import type { CallToolResult } from "@modelcontextprotocol/client";
import { CallToolResultSchema } from "@modelcontextprotocol/core";
import type { Command } from "commander";
import { EXAMPLE_NAMES, exampleNamed } from "../apps/examples";
import type { Choices } from "../check/plan";
import { HttpUpstream } from "../driver/http-upstream";
import { StdioUpstream } from "../driver/stdio-upstream";
import type { Upstream } from "../driver/upstream";
import { isLoopback } from "../profiles/csp";
import type { JsonObject } from "../recording/json";
import { refuseOversizedArguments } from "../recording/limits";
import { whyNoCalls } from "../recording/recording";
import { schemaIssue } from "../rules/schema-issue";
import type { Target } from "../targets/job";
import { about, parseObject, readOption, readRecording, readText } from "./files";

export const TARGET_HELP = [
  "view.html",
  "http(s)://host/mcp",
  ...EXAMPLE_NAMES.map((name) => `example:${name}`),
  "-- command args...",
].join(" | ");

export interface JobOptions {
  tool?: string;
  args?: string;
  result?: string;
  recording?: string;
  header?: string[];
  offline?: boolean;
}

export function repeatable(value: string, earlier: string[] = []): string[] {
  return [...earlier, value];
}

export function withJobOptions(command: Command): Command {
  return command
    .option("--tool <name>", "only this tool")
    .option("--args <json|@file>", "the tool's arguments (default: sampled from its input schema)")
    .option("--result <json|@file>", "deliver this result, and do not call the tool")
    .option("--recording <file>", "replay this provider stream or Recording")
    .option("--header <'K: V'>", "send this header to an HTTP server (repeatable)", repeatable)
    .option("--offline", "block the View's traffic, loopback aside");
}

export async function readChoices({ tool, args, result, recording }: JobOptions): Promise<Choices> {
  const choices: Choices = { tool };
  if (args !== undefined) choices.arguments = await about("--args", () => readArguments(args));
  if (result !== undefined) choices.result = await about("--result", () => readResult(result));
  if (recording !== undefined) {
    choices.recording = await readRecording(recording);
    if (choices.recording.calls.length === 0)
      throw new Error(`${recording}: ${whyNoCalls(choices.recording)}`);
  }
  return choices;
}

async function readArguments(option: string): Promise<JsonObject> {
  const text = await readOption(option, "a call's arguments");
  refuseOversizedArguments(text);
  return parseObject(text);
}

async function readResult(option: string): Promise<CallToolResult> {
  const result = parseObject(await readOption(option));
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

/** Starts the server of a stdio target, so call it last, when no other input can still be refused. */
export async function openTarget(
  words: string[],
  { header = [] }: JobOptions,
): Promise<{ target: Target; upstream?: Upstream }> {
  const [first, ...rest] = words;
  if (first === undefined) throw new Error(`Name a target: ${TARGET_HELP}`);
  // Commander drops the `--` that marks a command.
  if (process.argv.at(-words.length - 1) === "--")
    return { target: { kind: "stdio" }, upstream: new StdioUpstream(words) };
  if (rest.length > 0)
    throw new Error(
      `There is more than one target. To run a command, put -- before it: -- ${words.join(" ")}`,
    );

  if (/^https?:\/\//i.test(first)) {
    if (!URL.canParse(first)) throw new Error("The target is not a valid URL.");
    const url = new URL(first);
    if (url.username || url.password) throw new Error("Give credentials with --header, not in the URL.");
    const urlHash = isLoopback(first) ? undefined : createHash("sha256").update(first).digest("hex");
    return { target: { kind: "http", urlHash }, upstream: new HttpUpstream(url, parseHeaders(header)) };
  }
  if (first.startsWith("example:"))
    return { target: { kind: "example", name: exampleNamed(first, "example:") } };
  if (!/\.html?$/i.test(first)) throw new Error(`"${first}" is not a target. Name one of: ${TARGET_HELP}`);
  const html = await about(first, () => readText(first, "a View's HTML"));
  return { target: { kind: "html", name: basename(first), html } };
}

function parseHeaders(lines: string[]): Headers {
  try {
    return new Headers(lines.map((line) => /^([^:]+):(.*)$/s.exec(line)?.slice(1) as [string, string]));
  } catch {
    // The library's own message would repeat the value, which may be a key.
    throw new Error("--header: Write a header as 'Name: value', on one line.");
  }
}
