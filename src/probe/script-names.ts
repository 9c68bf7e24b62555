// A browser counts the lines of a written document from the start of each script, and gives no script a name.
// So each is named after the line of the View's HTML at which it starts.

const PREFIX = "view-script-at-line-";
const NAMED_LINE = new RegExp(`${PREFIX}(\\d+):(\\d+)`);
/** As the parser reads it. The first two kinds are passed over, since what looks like a script in them is text. */
const TEXT_OR_SCRIPT =
  /<!--.*?-->|<(textarea|style|title|noscript|xmp)\b.*?<\/\1|(<script\b[^>]*>)(.*?)(?=<\/script[\s/>])/gis;
const DATA_BLOCK = /\stype\s*=(?!\s*(["']?\s*(module|(text|application)\/(x-)?(java|ecma)script)|""|''|>))/i;
/** A policy of the View's own that names its scripts by their hashes would refuse them once they are changed. */
const SCRIPT_HASH = /script-src[^;">]*'sha\d+-/;

export function withNamedScripts(html: string): string {
  if (SCRIPT_HASH.test(html)) return html;
  let [line, counted] = [1, 0];
  return html.replace(TEXT_OR_SCRIPT, (whole, _text, tag?: string, code?: string, index = 0) => {
    if (!tag || !code?.trim() || DATA_BLOCK.test(tag)) return whole;
    for (const start = index + tag.length; counted < start; counted++) if (html[counted] === "\n") line++;
    return `${whole}\n//# sourceURL=${PREFIX}${line}\n`;
  });
}

/** The line of the View's HTML for the first place in a stack, or in `file:line`, that lies in one of its scripts. */
export function lineInView(places: string): number | undefined {
  const [, start, line] = NAMED_LINE.exec(places) ?? [];
  return start ? Number(start) + Number(line) - 1 : undefined;
}
