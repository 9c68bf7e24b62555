// A browser counts the lines of a written document from the start of each script, and gives no script a name.
// So each is named after the place in the View's HTML at which it starts.

/**
 * Matches scripts as the HTML parser would. Comments and raw-text elements are matched only to skip them,
 * since a <script> in them is just text.
 */
const TEXT_OR_SCRIPT =
  /<!--.*?-->|<(textarea|style|title|noscript|xmp)\b.*?<\/\1|(<script\b[^>]*>)(.*?)(?=<\/script[\s/>])/gis;
const DATA_BLOCK = /\stype\s*=(?!\s*(["']?\s*(module|(text|application)\/(x-)?(java|ecma)script)|""|''|>))/i;
/** Matches a View's own policy that allows scripts by hash. Naming such scripts would get them refused. */
const SCRIPT_HASH = /script-src[^;">]*'sha\d+-/;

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

export function withNamedScripts(html: string): string {
  if (SCRIPT_HASH.test(html)) return html;
  let [named, copied] = ["", 0];
  for (const { name, code, index } of inlineScriptsOf(html)) {
    named += `${html.slice(copied, index)}${code}\n//# sourceURL=${name}\n`;
    copied = index + code.length;
  }
  return named + html.slice(copied);
}
