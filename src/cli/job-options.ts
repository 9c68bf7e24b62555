// The target and options that `check` and `open` share.
import { InvalidArgumentError, type Command } from "commander";
import { MAX_CALL_TIMEOUT } from "../config/validate";
import type { SetupOptions } from "../setup/setup";
import type { TargetWords } from "../setup/sources";

export type JobOptions = Omit<SetupOptions, "words">;

export function repeatable(value: string, earlier: string[] = []): string[] {
  return [...earlier, value];
}

export function commaSeparated(list: string, earlier: string[] = []): string[] {
  return [...earlier, ...list.split(",").map((item) => item.trim())];
}

function parseSeconds(text: string): number {
  const seconds = Number(text);
  if (seconds > 0 && seconds <= MAX_CALL_TIMEOUT) return seconds;
  throw new InvalidArgumentError(`Give a number of seconds, up to ${MAX_CALL_TIMEOUT}.`);
}

export function withJobOptions(command: Command): Command {
  return command
    .option("--tool <name>", "only this tool")
    .option("--args <json|@file>", "the tool's arguments (default: sampled from its input schema)")
    .option("--result <json|@file>", "deliver this result, and do not call the tool")
    .option("--recording <file>", "replay this provider stream or Recording")
    .option("--header <'K: V'>", "send this header to an HTTP server (repeatable)", repeatable)
    .option("--call-timeout <seconds>", "how long a check waits for the tool (default: 15)", parseSeconds)
    .option("--offline", "block the View's traffic, loopback aside")
    .option(
      "--mcp-config <file>",
      "where to look up server:NAME (default: the files of VS Code, Cursor and Claude Desktop)",
    )
    .option("--config <file>", "the config (default: viewlab.config.ts or .json, if there is one)")
    .option("--no-config", "read no config");
}

export function typedTarget(words: string[]): TargetWords {
  // Commander drops the `--` that marks a command.
  return { words, isCommand: words.length > 0 && process.argv.at(-words.length - 1) === "--" };
}
