import { existsSync } from "node:fs";
import { appendFile, mkdir, readdir, readFile } from "node:fs/promises";
import { join } from "node:path";
import { about } from "./files";

/**
 * Makes a folder for files that hold a server's or a model's data, and has git ignore them. A folder that is new
 * or empty is ignored as a whole. One that may hold the user's own files gets only the `patterns`.
 */
export function makeIgnoredFolder(folder: string, patterns: string[]): Promise<void> {
  return about(folder, async () => {
    await mkdir(folder, { recursive: true });
    const path = join(folder, ".gitignore");
    const wanted = (await readdir(folder)).length === 0 ? ["*"] : patterns;
    const text = existsSync(path) ? await readFile(path, "utf8") : "";
    const lines = text.split(/\r?\n/);
    const missing = lines.includes("*") ? [] : wanted.filter((pattern) => !lines.includes(pattern));
    if (missing.length > 0) await appendFile(path, `${lines.at(-1) ? "\n" : ""}${missing.join("\n")}\n`);
  });
}
