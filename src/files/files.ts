import { randomUUID } from "node:crypto";
import { createReadStream, statSync } from "node:fs";
import { mkdir, readFile, realpath, rename, rm, stat, writeFile } from "node:fs/promises";
import { dirname, isAbsolute, join } from "node:path";
import { buffer } from "node:stream/consumers";
import { limited } from "../driver/limited";
import { importRecording } from "../recording/import";
import { refuseOversized, type Limited } from "../recording/limits";
import type { Recording } from "../recording/recording";
import { decodeText } from "../recording/text";
import { parseUserJson, parseUserObject } from "../recording/user-json";
import { messageOf } from "../values/error-message";
import type { JsonObject } from "../values/json";
import { noteInput } from "./input-files";

const SYSTEM_ERRORS: Record<string, string> = {
  ENOENT: "There is no such file.",
  EISDIR: "This is a folder, not a file.",
  EACCES: "Permission is denied.",
  EROFS: "The file system is read-only.",
  ENOSPC: "The disk is full.",
  EDQUOT: "The disk quota is used up.",
  EFBIG: "The file is larger than this system allows.",
  ENOTDIR: "A part of the path is a file, not a folder.",
  EEXIST: "A part of the path is a file, not a folder.",
  EADDRINUSE: "Another program is listening there.",
};

/** Runs `step`, and prefixes any error with `source`, so that the message says which input it is about. */
export async function about<Value>(source: string, step: () => Value | Promise<Value>): Promise<Value> {
  try {
    return await step();
  } catch (error) {
    const cause = SYSTEM_ERRORS[(error as NodeJS.ErrnoException).code ?? ""] ?? messageOf(error);
    throw new Error(`${source}: ${cause}`, { cause: error });
  }
}

/** Resolves a path against a folder. The result stays relative where possible, because messages show it. */
export function pathFrom(folder: string, path: string): string {
  return isAbsolute(path) ? path : join(folder, path);
}

/** Writes a file atomically, and creates its folder if needed. Without `mode`, an existing file keeps its mode. */
export function writeAtomically(path: string, text: string | Uint8Array, mode?: number): Promise<void> {
  return about(path, async () => {
    const existing = statSync(path, { throwIfNoEntry: false });
    // A pipe or a device such as /dev/stdout must be written to, not replaced.
    if (existing && !existing.isFile()) return writeFile(path, text);
    const destination = existing ? await realpath(path) : path;
    await mkdir(dirname(destination), { recursive: true });
    const draft = join(dirname(destination), `.viewlab-${randomUUID()}`);
    try {
      await writeFile(draft, text, { mode: mode ?? existing?.mode });
      await rename(draft, destination);
    } finally {
      await rm(draft, { force: true });
    }
  });
}

async function readBytes(path: string, limit: Limited): Promise<Uint8Array> {
  noteInput(path);
  const found = await stat(path);
  refuseOversized(limit, found.size);
  // A pipe has no size and may never end, so the limit is enforced while it is read.
  return found.isFile() ? readFile(path) : buffer(limited(limit, createReadStream(path)));
}

export async function readText(path: string, limit: Limited = "a file of settings"): Promise<string> {
  return decodeText(await readBytes(path, limit));
}

export function readRecording(path: string): Promise<Recording> {
  return about(path, async () => importRecording(await readBytes(path, "a stream file")));
}

export async function readJson(path: string): Promise<unknown> {
  return parseUserJson(await readText(path));
}

export async function readObject(path: string, limit?: Limited): Promise<JsonObject> {
  return parseUserObject(await readText(path, limit));
}
