// `JSON.parse` cannot tell text that was cut off from text that is wrong, nor where a value ends.

/** `at` is just past a whole value, or on the first character that no JSON could have there. */
export interface Scan {
  outcome: "whole" | "cut" | "damaged";
  at: number;
}

const SPACE = /[ \t\r\n]*/y;
// eslint-disable-next-line no-control-regex -- JSON forbids these inside a string.
const PLAIN_CHARACTERS = /[^"\\\x00-\x1f]*/y;
const ESCAPE = /\\(?:["\\/bfnrt]|u[\da-fA-F]{4})/y;
const CUT_ESCAPE = /(?:\\(?:u[\da-fA-F]{0,3})?)?$/y;
const SCALAR = /true|false|null|-?(?:0|[1-9]\d*)(?:\.\d+)?(?:[eE][+-]?\d+)?/y;
const CUT_SCALAR = /(?:t|tru?|f|fa|fals?|n|nul?|-|-?(?:0|[1-9]\d*)(?:\.|(?:\.\d+)?[eE][+-]?))$/y;

/** The end of a sticky pattern's match at `from`, if it matches there. */
export function matchEnd(pattern: RegExp, text: string, from: number): number | undefined {
  pattern.lastIndex = from;
  return pattern.test(text) ? pattern.lastIndex : undefined;
}

export function skipSpace(text: string, from: number): number {
  return matchEnd(SPACE, text, from) ?? from;
}

/** Follows the one JSON value that starts at `from`. */
export function scanJson(text: string, from: number): Scan {
  const closers: string[] = [];
  let expected: "value" | "key" | "colon" | "comma" = "value";
  let mayClose = false;
  let at = from;
  do {
    at = skipSpace(text, at);
    const character = text[at];
    if (character === undefined) return { outcome: "cut", at };
    const closes: boolean = mayClose && character === closers.at(-1);
    const opens: boolean = expected === "value" && (character === "{" || character === "[");
    if (closes) {
      closers.pop();
      expected = "comma";
      at++;
    } else if (opens) {
      closers.push(character === "{" ? "}" : "]");
      expected = character === "{" ? "key" : "value";
      at++;
    } else if (character === (expected === "colon" ? ":" : expected === "comma" && ",")) {
      expected = character === "," && closers.at(-1) === "}" ? "key" : "value";
      at++;
    } else if (expected === "value" || (expected === "key" && character === '"')) {
      const token = character === '"' ? scanString(text, at) : scanScalar(text, at);
      if (token.outcome !== "whole") return token;
      expected = expected === "key" ? "colon" : "comma";
      at = token.at;
    } else return { outcome: "damaged", at };
    mayClose = opens || expected === "comma";
  } while (closers.length > 0);
  return { outcome: "whole", at };
}

function scanString(text: string, from: number): Scan {
  for (let at = from + 1; ;) {
    at = matchEnd(PLAIN_CHARACTERS, text, at) ?? at;
    if (text[at] === '"') return { outcome: "whole", at: at + 1 };
    const afterEscape = matchEnd(ESCAPE, text, at);
    if (!afterEscape) return { outcome: matchEnd(CUT_ESCAPE, text, at) ? "cut" : "damaged", at };
    at = afterEscape;
  }
}

function scanScalar(text: string, at: number): Scan {
  if (matchEnd(CUT_SCALAR, text, at)) return { outcome: "cut", at };
  const end = matchEnd(SCALAR, text, at);
  return end ? { outcome: "whole", at: end } : { outcome: "damaged", at };
}
