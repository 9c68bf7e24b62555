import { walkStructure } from "./walk-structure";

const MB = 1024 * 1024;

export const BYTE_LIMITS = {
  "a stream file": 256 * MB,
  "a Trace or Report": 256 * MB,
  "a call's arguments": 10 * MB,
  "a tool's result": 64 * MB,
  "a View's HTML": 32 * MB,
  "a View's message": 32 * MB,
  "a View's messages in one mount": 128 * MB,
  "a server's message": 64 * MB,
  "a request to a model": 256 * MB,
  "a file of settings": 32 * MB,
};
const MAX_NESTING = 256;
export const MAX_LIST_PAGES = 64;

export type Limited = keyof typeof BYTE_LIMITS;

export class LimitError extends Error {}

/** With `unfinished`, `bytes` is only what has come so far. */
export function refuseOversized(what: Limited, bytes: number, unfinished?: "unfinished"): void {
  if (bytes <= BYTE_LIMITS[what]) return;
  const got = unfinished ? "" : `; got ${(bytes / MB).toFixed(1)} MB`;
  throw new LimitError(`The limit for ${what} is ${BYTE_LIMITS[what] / MB} MB${got}.`);
}

export function byteLength(text: string): number {
  return new TextEncoder().encode(text).length;
}

/** Works on text, so that it also guards arguments that were cut off and never parse. */
export function refuseOversizedArguments(json: string): void {
  refuseOversized("a call's arguments", byteLength(json));
  walkStructure(json, (_character, depth) => refuseDepth(depth));
}

/**
 * Checks the depth of a value that has no JSON text of its own, before `JSON.stringify` can overflow the
 * stack.
 */
export function refuseDeepNesting(value: unknown, depth = 1): void {
  if (typeof value !== "object" || value === null) return;
  refuseDepth(depth);
  for (const child of Object.values(value)) refuseDeepNesting(child, depth + 1);
}

export function refuseDepth(depth: number): void {
  if (depth > MAX_NESTING)
    throw new LimitError(
      `The limit for arguments, results and messages is ${MAX_NESTING} levels of nesting.`,
    );
}
