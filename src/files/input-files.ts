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

/**
 * Whether the path is an input file, even under another name: a link, or another spelling on a file system that
 * ignores case.
 */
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
    // A file that cannot be found cannot be overwritten. Also, a command's argument need not be a path at all.
    return undefined;
  }
}
