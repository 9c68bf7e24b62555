import { spawn, type SpawnOptions } from "node:child_process";
import { once } from "node:events";
import { text } from "node:stream/consumers";

export const VIEWLAB = [process.execPath, "dist/viewlab.js"];

/** Runs a program to its end. One that fails has not done the work, so its time is worth nothing. */
export async function run(
  [program, ...args]: string[],
  { codes = [0], ...options }: SpawnOptions & { codes?: number[] },
) {
  const started = performance.now();
  const child = spawn(program, args, { ...options, stdio: ["ignore", "pipe", "pipe"] });
  const [stdout, stderr, [code]] = await Promise.all([
    text(child.stdout),
    text(child.stderr),
    once(child, "close"),
  ]);
  if (!codes.includes(code))
    throw new Error(`${[program, ...args].join(" ")} exited with ${code}:\n${stdout}${stderr}`);
  return { stdout, ms: performance.now() - started };
}

export const median = (numbers: number[]) => numbers.toSorted((a, b) => a - b)[numbers.length >> 1];
