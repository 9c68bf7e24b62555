import type { Place } from "../../trace/place";
import { excerpt } from "../../values/excerpt";
import { dig, stringAt } from "../../values/json";
import { inspectAsset } from "../assets";
import { delay } from "../delay";
import { basePathOf, fileAt } from "./file-names";

const RETRIES = { times: 4, everyMs: 150 };
const MAX_REASON_LENGTH = 300;
/** The prefix that Vite adds to a compiler's own message. */
const WRAPPING = /^Transform failed with \d+ errors?:\s*/;

export interface CompileError {
  /** Completes "It did not load: ". */
  cause: string;
  place?: Place;
}

/**
 * Requests the file again until the dev server announces its compile error. The server announces it on each
 * request, but the first request may have come before the socket was open.
 */
export async function requestCompileError(
  url: string,
  errors: unknown[],
  html: string,
): Promise<CompileError | undefined> {
  for (let asked = 0; asked < RETRIES.times && !compileErrorOf(url, errors, html); asked++)
    await Promise.all([inspectAsset(url), delay(RETRIES.everyMs)]);
  return compileErrorOf(url, errors, html);
}

/** Why the dev server did not serve a script, if one of the errors that it has announced is about that file. */
export function compileErrorOf(url: string, errors: unknown[], html: string): CompileError | undefined {
  const file = fileAt(url, basePathOf(html));
  const pathOf = (error: unknown): string => (stringAt(error, "id") ?? "").replace(/\?.*/s, "");
  const error = errors.findLast((each) => `/${pathOf(each)}`.endsWith(file.replace(/^\/?/, "/")));
  if (!error) return undefined;
  const message = (stringAt(error, "message") ?? "").replace(WRAPPING, "");
  // Some compilers give the line only in their text, after the file's name.
  const [, written] = /^:(\d+)/.exec(message.split(file.slice(file.lastIndexOf("/") + 1))[1] ?? "") ?? [];
  const line = Number(dig(error, "loc", "line") ?? written);
  const place = Number.isInteger(line) && line > 0 ? { file, line } : undefined;
  const reason = excerpt(message.replace(/\n.*/s, "").replaceAll(pathOf(error), file), MAX_REASON_LENGTH);
  return {
    cause: `the dev server cannot compile ${file}${place ? `:${line}` : ""}: ${reason.replace(/[.?]$/, "")}`,
    place,
  };
}
