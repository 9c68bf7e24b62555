import { isObject, tryParse } from "../../values/json";
import { describeRefusal } from "../provider-error";
import { HTTP_HEAD, type Frame } from "./frame";
import { jsonFrames } from "./json-values";

/** What may stand between the JSON values, each at the start of a line. */
const WRAPPING = [
  HTTP_HEAD,
  // Server-sent events. A standard parser would silently skip damaged lines, and join events whose blank
  // lines were lost in pasting.
  /[ \t]*data:/,
  /[ \t]*event:[^\r\n{]*/,
  /[ \t]*(?:id|retry)?:[^\r\n]*/,
  /[ \t]*(?:d|da|data?|e|eve?|event?|id?|r|ret?|retry?)\s*$/,
  // The rows of a browser's EventStream table.
  /(?:Id\t)?Type\tData\tTime/,
  /(?:[\w.:-]*\t)?[\w.-]+\t(?=[{[])/,
  // A Markdown fence.
  /```\w*/,
];
// A lookbehind finds line starts. The `m` flag would also break lines at a U+2028 inside a string.
const WRAPPING_AT_LINE_START = new RegExp(
  `(?<![^\\r\\n])\\uFEFF?(?:${WRAPPING.map(({ source }) => source).join("|")}|(?<=\\uFEFF))`,
  "g",
);
const LEADING_HTTP_HEADS = new RegExp(`^(?:\\s*${HTTP_HEAD.source})+`);

/** The events in server-sent events, JSON lines, a JSON array or one JSON document, clean or as people save them. */
export function textFrames(text: string): Iterable<Frame> {
  const document = /^\s*[{"]/.test(text) ? tryParse(text) : undefined;
  if (isObject(document)) return [only(document, text)];
  // A body that was copied as a JSON string.
  if (typeof document === "string") return textFrames(document);

  const [heads = "", status] = LEADING_HTTP_HEADS.exec(text) ?? [];
  const body = text.slice(heads.length);
  if (Number(status) >= 400 && !HTTP_HEAD.test(body))
    return [only({ error: describeRefusal(Number(status), body) }, text)];

  // Blanked and not removed, so that lines and columns stay those of the file.
  const blank = (wrapping: string): string => wrapping.replace(/[^\r\n]/g, " ");
  return jsonFrames(text.replace(WRAPPING_AT_LINE_START, blank).trimEnd());
}

function only(event: unknown, text: string): Frame {
  return { event, end: text.length, place: () => "Line 1" };
}
