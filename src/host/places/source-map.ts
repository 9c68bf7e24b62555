import { FlattenMap, type TraceMap } from "@jridgewell/trace-mapping";
import { messageOf } from "../../values/error-message";
import { excerpt } from "../../values/excerpt";

/** Gives the text at a URL. It rejects with the reason, in words that can follow a colon. */
export type ReadText = (url: string) => Promise<string>;

export type MapLookup =
  /** `url` is what the names in the map are relative to. */
  | { map: TraceMap; url?: string }
  /** The script has no source map, or has one that cannot be used because of `problem`. */
  | { map?: undefined; problem?: string };

const KEY = "sourceMappingURL=";
const OPENS_COMMENT = /\/[/*][#@] ?$/;
/** Only comments may follow the address. Otherwise the match is inside a string literal. */
const ADDRESS_AT_END = /^([^\s*]+)(?:\s*\*\/)?(?:\s*\n\s*\/\/.*)*$/;
const HOW_TO_INLINE = 'In Vite, set build.sourcemap to "inline"; esbuild has --sourcemap=inline.';

export const NO_MAP = `This is a bundler's output. To see your own file and line, build it with a source map. ${HOW_TO_INLINE}`;

/** Finds and parses the map that a script names. An inline script has no URL. */
export async function sourceMapOf(
  code: string,
  scriptUrl: string | undefined,
  read: ReadText,
): Promise<MapLookup> {
  const address = mapAddressIn(code);
  if (address === undefined) return {};
  const isInline = address.startsWith("data:");
  const name = isInline ? "The inline source map" : `The source map ${excerpt(address.replace(/\?.*/, ""))}`;
  if (!isInline && !URL.canParse(address, scriptUrl))
    return {
      problem: `${name} has a relative address, which an inlined script cannot resolve. ${HOW_TO_INLINE}`,
    };
  try {
    const url = isInline ? scriptUrl : new URL(address, scriptUrl).href;
    const text = isInline ? await (await fetch(address)).text() : await read(url as string);
    return { map: parsed(text), url };
  } catch (error) {
    return { problem: `${name} could not be read: ${messageOf(error)}.` };
  }
}

function mapAddressIn(code: string): string | undefined {
  const start = code.lastIndexOf(KEY);
  if (start < 0 || !OPENS_COMMENT.test(code.slice(Math.max(0, start - 4), start))) return undefined;
  return ADDRESS_AT_END.exec(code.slice(start + KEY.length).trimEnd())?.[1];
}

function parsed(text: string): TraceMap {
  try {
    // The format allows this first line, which keeps a map from being run as a script.
    const map = new FlattenMap(text.replace(/^\)\]\}'.*/, ""));
    if (Array.isArray(map.sources)) return map;
  } catch {
    // The parser's error would quote the text, which is often a server's fallback page. Use the message
    // below.
  }
  throw new Error("it is not a source map");
}
