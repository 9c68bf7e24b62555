// A stack trace must lead back to a place in the View's HTML, but browsers give inline scripts no names, and each
// counts their lines in its own way. So each script is named after the place at which it starts, and marked so
// that its lines can be told.

/**
 * Matches scripts as the HTML parser would. Comments and raw-text elements are matched only to skip them,
 * since a <script> in them is just text.
 */
const TEXT_OR_SCRIPT =
  /<!--.*?-->|<(textarea|style|title|noscript|xmp)\b.*?<\/\1|(<script\b[^>]*>)(.*?)(?=<\/script[\s/>])/gis;
const DATA_BLOCK = /\stype\s*=(?!\s*(["']?\s*(module|(text|application)\/(x-)?(java|ecma)script)|""|''|>))/i;
/** Matches a View's own policy that allows scripts by hash. Naming such scripts would get them refused. */
const SCRIPT_HASH = /script-src[^;">]*'sha\d+-/;

/** Past the lines of the probe and of event handler attributes, which WebKit counts under the same address. */
const FIRST_RANGE = 10_000;
const COUNTED_FROM_PAGE = /^(view-script-[\w-]+)\+(\d+)$/;
/** A View's document is at the root of its origin. */
const ROOT_ADDRESS = /^https?:\/\/[^/]+\/$/;
export const LINE_END = /\r\n|[\n\r\u2028\u2029]/;

export interface InlineScript {
  /** The script's name in stack traces. */
  name: string;
  code: string;
  /** Where its code starts in the HTML. `index` counts from 0, and `line` and `column` from 1. */
  index: number;
  line: number;
  column: number;
}

export function inlineScriptsOf(html: string): InlineScript[] {
  let [line, lineStart, counted] = [1, 0, 0];
  return [...html.matchAll(TEXT_OR_SCRIPT)].flatMap(({ 2: tag, 3: code, index: tagIndex }) => {
    if (!tag || !code?.trim() || DATA_BLOCK.test(tag)) return [];
    const index = tagIndex + tag.length;
    for (; counted < index; counted++)
      if (html[counted] === "\n") [line, lineStart] = [line + 1, counted + 1];
    const column = index - lineStart + 1;
    return { name: `view-script-at-line-${line}-column-${column}`, code, index, line, column };
  });
}

export type LineCounting =
  /** Chromium counts from the start of each named script. */
  | { from: "script" }
  /** Firefox counts from the start of the page, where this text comes before the View's HTML. */
  | { from: "page"; prefix: string }
  /** WebKit counts from the start of each written script, and ignores its name. */
  | { from: "unnamed-script" };

export function withNamedScripts(html: string, counting: LineCounting = { from: "script" }): string {
  let [named, copied] = ["", 0];
  let pageLines = counting.from === "page" ? lineBreaksIn(counting.prefix) : 0;
  for (const { name, code, index, linesBefore } of rangesOf(html)) {
    // Blank lines put the script into a range of lines of its own, or at least at the start of a line.
    const padding = { script: 0, page: 1, "unnamed-script": linesBefore }[counting.from];
    const before = html.slice(copied, index) + "\n".repeat(padding);
    pageLines += lineBreaksIn(before);
    const script = `${code}\n//# sourceURL=${name}${counting.from === "page" ? `+${pageLines}` : ""}\n`;
    pageLines += lineBreaksIn(script);
    named += before + script;
    copied = index + code.length;
  }
  return named + html.slice(copied);
}

/** Undoes the marks: gives an inline script's plain name, and the line within that script. */
export function withinScript<Frame extends { script: string; line: number }>(
  frame: Frame,
  html: string,
): Frame {
  const [, name, pageLines] = COUNTED_FROM_PAGE.exec(frame.script) ?? [];
  if (name) return { ...frame, script: name, line: frame.line - Number(pageLines) };
  if (!ROOT_ADDRESS.test(frame.script) || frame.line <= FIRST_RANGE) return frame;
  const range = rangesOf(html).findLast(({ linesBefore }) => linesBefore < frame.line);
  return range ? { ...frame, script: range.name, line: frame.line - range.linesBefore } : frame;
}

/** As the HTML parser counts them. */
function lineBreaksIn(text: string): number {
  return text.match(/\r\n?|\n/g)?.length ?? 0;
}

function rangesOf(html: string): (InlineScript & { linesBefore: number })[] {
  let next = FIRST_RANGE;
  return (SCRIPT_HASH.test(html) ? [] : inlineScriptsOf(html)).map((script) => {
    const linesBefore = next;
    next += script.code.split(LINE_END).length;
    return { ...script, linesBefore };
  });
}
