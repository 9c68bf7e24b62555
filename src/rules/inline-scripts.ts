// How the HTML parser can break a bundle that was pasted into a page.

/**
 * Matches scripts as the HTML parser does: a script ends at the first closing tag, even inside a string or
 * comment.
 */
const SCRIPT_OR_STRAY_END = /<!--.*?-->|<script\b[^>]*>(.*?)<\/script[\s/>]|(<\/script[\s/>])/gis;

/** Says how an inline script was cut short or left open, if one was. */
export function brokenInlineScript(html: string): string | undefined {
  const lineAt = (index: number): number => html.slice(0, index).split("\n").length;
  /** The end of the first script whose code holds an opening tag, which is where a bundle is usually cut. */
  let firstCut: number | undefined;
  let lastEnd: number | undefined;
  for (const { 0: whole, 1: code, 2: strayEnd, index } of html.matchAll(SCRIPT_OR_STRAY_END)) {
    const cut = firstCut ?? lastEnd;
    if (strayEnd && cut !== undefined)
      return `The text </script> inside an inlined script, at line ${lineAt(cut)}, ends that script early, and the rest of it shows as text. Write it as <\\/script>, or let the bundler inline the script.`;
    if (code === undefined) continue;
    if (/<!--(?:(?!-->).)*?<script[\s/>](?!.*-->)/is.test(code))
      return `The inlined script at line ${lineAt(index)} holds <!-- and then <script, so the browser never finds its end and does not run it. Write <!-- as \\x3C!--.`;
    lastEnd = index + whole.length - 1;
    if (/<script\b/i.test(code)) firstCut ??= lastEnd;
  }
  return undefined;
}
