// Runs in the proxy, and puts together the page that the View's frame gets: the probe, and then the View's HTML.
import innerProbeCode from "../../probe/inner-probe.ts?guest";
import type { ProbeStart } from "../../probe/link";
import networkLibraries from "../../probe/network/libraries.ts?guest";
import { withNamedScripts, type LineCounting } from "../../probe/script-names";

export const hasOrigin = origin !== "null";
// The engines differ in what they call an error's line.
export const isFirefox = "lineNumber" in new Error();
const isWebKit = "line" in new Error();

/** The part of the last page that is the same in each mount. Making it takes several milliseconds. */
let last: { html: string; probeSource: string; markup: string } | undefined;

export function viewPage(html: string, probeSource: string, start: ProbeStart): string {
  if (last?.html !== html || last.probeSource !== probeSource)
    last = { html, probeSource, markup: probeAndView(html, probeSource) };
  // The encoding leaves no quote or line break in the attribute.
  return `<!doctype html><script data-start="${encodeURIComponent(JSON.stringify(start))}"${last.markup}`;
}

/** The markup from the middle of the probe's opening tag to the end of the page. */
function probeAndView(html: string, probeSource: string): string {
  const withLibraries = (code: string): string => `{const networkLibraries=${networkLibraries};${code}}`;
  const script = Object.assign(document.createElement("script"), { text: withLibraries(probeSource) });
  script.dataset.innerProbe = `(function innerProbe()${withLibraries(innerProbeCode)})();`;
  const probe = script.outerHTML.slice("<script".length);
  return probe + withNamedScripts(html, lineCountingAfter(probe));
}

function lineCountingAfter(prefix: string): LineCounting {
  // In Firefox a written document starts at line 2.
  if (isFirefox) return { from: "page", prefix: hasOrigin ? `\n${prefix}` : prefix };
  return { from: isWebKit && hasOrigin ? "unnamed-script" : "script" };
}
