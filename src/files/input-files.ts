// The files that this process has been given, which no output may replace.
import { statSync } from "node:fs";
import { resolve } from "node:path";

const paths = new Set<string>();

export function noteInput(path: string): void {
  paths.add(resolve(path));
}

export function inputFiles(): string[] {
  return [...paths].filter((path) => identityOf(path) !== undefined);
}

/** Also by another name: through a link, or in other capitals where the file system ignores them. */
export function isInput(path: string): boolean {
  const identity = identityOf(path);
  return identity !== undefined && [...paths].some((input) => identityOf(input) === identity);
}

export function refuseInput(path: string): void {
  if (isInput(path))
    throw new Error(`${path}: This is an input of the run, and would be overwritten. Write to another file.`);
}

function identityOf(path: string): string | undefined {
  try {
    const found = statSync(path, { bigint: true });
    return found.isFile() ? `${found.dev}:${found.ino}` : undefined;
  } catch {
    // What cannot be found cannot be overwritten, and a word of a command need not be a path at all.
    return undefined;
  }
}
