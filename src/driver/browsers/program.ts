// Starts a browser's program with a throwaway folder for all that it writes, and ends it.
import { spawn, type ChildProcess } from "node:child_process";
import { once } from "node:events";
import { setTimeout as delay } from "node:timers/promises";
import type { BrowserName } from "../../trace/browser";
import { messageOf } from "../../values/error-message";
import { excerpt } from "../../values/excerpt";
import { AS_GROUP, signalGroup } from "../process-group";
import { adviceOnFailedStart } from "./find";
import { makeScratchFolder } from "./scratch-folder";

const EXIT_MS = 1000;
const KEPT_OUTPUT = 4000;
const MAX_QUOTED_LINES = 5;

export interface CommandLine {
  command: string[];
  env?: NodeJS.ProcessEnv;
  /**
   * Send SIGTERM first, for a program that must remove files outside its folder. Others are simply killed.
   */
  endsGently?: boolean;
}

export interface Program {
  /** The program's process. Its file descriptors 3 and 4 are pipes. */
  child: ChildProcess;
  /** Resolves when the program has ended. */
  ended: Promise<unknown>;
  /** Returns what to tell the user if the browser did not start. */
  whyNoStart(): string;
  close(): Promise<void>;
}

export async function startProgram(
  { name, path }: { name: BrowserName; path: string },
  prepare: (folder: string) => CommandLine | Promise<CommandLine>,
): Promise<Program> {
  const scratch = await makeScratchFolder();
  const { command, env, endsGently } = await prepare(scratch.path);
  const [program = path, ...args] = command;
  const child = spawn(program, args, {
    ...AS_GROUP,
    env: { ...process.env, TMPDIR: scratch.path, ...env },
    stdio: ["ignore", "ignore", "pipe", "pipe", "pipe"],
  });
  if (child.pid) scratch.usedBy(child.pid);
  let printed = "";
  child.stderr?.setEncoding("utf8").on("data", (text) => (printed = (printed + text).slice(-KEPT_OUTPUT)));
  const ended = once(child, "close").catch((error) => (printed = messageOf(error)));

  async function signalAndWait(signal: NodeJS.Signals): Promise<void> {
    signalGroup(child.pid, signal);
    await Promise.race([ended, delay(EXIT_MS, undefined, { ref: false })]);
  }

  async function close(): Promise<void> {
    if (endsGently) await signalAndWait("SIGTERM");
    await signalAndWait("SIGKILL");
    for (const stream of child.stdio) stream?.destroy();
    await scratch.remove();
  }

  function whyNoStart(): string {
    const lines = (printed.match(/.+/g) ?? [])
      .slice(-MAX_QUOTED_LINES)
      .map((line) => `  | ${excerpt(line, 300)}`);
    const heading = `The browser ${path} did not start.${lines.length > 0 ? " It printed:" : ""}`;
    return [heading, ...lines, adviceOnFailedStart(name)].join("\n");
  }

  return { child, ended, whyNoStart, close };
}
