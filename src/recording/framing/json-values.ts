import { DONE, type Frame } from "./frame";
import { matchEnd, scanJson, skipSpace, type Scan } from "./scan-json";

/** The Time column of a browser's EventStream table. */
const TIME_OF_DAY = /\s+(\d\d):(\d\d):(\d\d\.\d{3})/y;
const CUT_ENDING = /(?:\[(?:D|DO|DON|DONE)|\d\d:[\d:.]*)$/y;
const OPENER_ALONE = /[{[][ \t]*[\r\n]/y;

/**
 * The JSON values that follow one another in a text, with a top-level array standing for its items.
 * A capture may stop at any point, so the last value is dropped if it is the beginning of valid JSON.
 */
export function* jsonFrames(text: string): Generator<Frame> {
  let inArray = false;
  let anyRead = false;
  for (let at = skipSpace(text, 0); at < text.length; at = skipSpace(text, at)) {
    const start = at;
    const isDone = text.startsWith(DONE, at);
    if (anyRead && matchEnd(CUT_ENDING, text, at)) return;
    if (!inArray && !isDone && text[at] === "[") {
      at = skipSpace(text, at + 1);
      if (text[at] === "]") at++;
      else inArray = true;
      continue;
    }

    const scan: Scan = isDone ? { outcome: "whole", at: at + DONE.length } : scanJson(text, at);
    if (scan.outcome !== "whole") {
      // Unless it is pretty-printed, a value that runs past its line has swallowed the next event.
      const overran = !matchEnd(OPENER_ALONE, text, at) && /[\r\n]/.test(text.slice(at, scan.at + 1));
      if (overran) throw notJson(text, at, "it ends in the middle of a value");
      if (scan.outcome === "damaged") throw unexpected(text, scan.at);
      if (anyRead) return;
      throw notJson(text, text.length, "the file ends before its first value does");
    }
    const event: unknown = isDone ? DONE : JSON.parse(text.slice(at, scan.at));
    TIME_OF_DAY.lastIndex = scan.at;
    const time = TIME_OF_DAY.exec(text);
    const atMs = time?.slice(1).reduce((sum, part) => sum * 60 + Number(part) * 1000, 0);
    yield { event, end: scan.at, atMs, place: () => `Line ${locate(text, start).line}` };
    anyRead = true;

    at = skipSpace(text, scan.at + (time?.[0].length ?? 0));
    if (!inArray || at === text.length) continue;
    if (text[at] === "]") inArray = false;
    else if (text[at] !== ",") throw unexpected(text, at);
    at++;
  }
}

function locate(text: string, at: number): { line: number; column: number } {
  let [line, lineStart] = [1, 0];
  for (const { index, 0: lineBreak } of text.slice(0, at).matchAll(/\r\n?|\n/g))
    [line, lineStart] = [line + 1, index + lineBreak.length];
  return { line, column: at - lineStart + 1 };
}

function notJson(text: string, at: number, cause: string): Error {
  return new Error(`Line ${locate(text, at).line} is not JSON: ${cause}.`);
}

/** The error quotes one word at most, since the line may hold a header or an API key. */
function unexpected(text: string, at: number): Error {
  const [found] = /^[a-z]+|^./isu.exec(text.slice(at, at + 10)) ?? [];
  return notJson(text, at, `${JSON.stringify(found)} is unexpected at column ${locate(text, at).column}`);
}
