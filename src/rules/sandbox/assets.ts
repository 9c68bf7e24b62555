import { baseDirective, servesFonts } from "../../profiles/csp";
import { ERROR_TEXT } from "../../trace/picture-summary";
import { eventsOf, isWhole, lastClickBefore, pictureOf, whileMounted } from "../../trace/queries";
import type { Trace, TraceEvent } from "../../trace/trace";
import { excerpt } from "../../values/excerpt";
import { distinct } from "../../values/lists";
import { dataMatcher } from "../call-data";
import { attempts, basicScenarios } from "../evidence";
import type { Evidence, Rule } from "../rule";
import { blankness, stuckLoading } from "../symptoms";
import { failIfAny, inapplicable, type Fault } from "../verdict";

const NAMES = { script: "script", style: "style sheet" };
const RELATIVE =
  "its address is relative, and a View is one document with nothing to resolve that against. Inline it, or give it a full URL whose origin is in _meta.ui.csp.resourceDomains";

interface Lost {
  asset: keyof typeof NAMES;
  url: string;
  cause?: string;
  trace: Trace;
  event: TraceEvent;
}

export const assets: Rule = {
  id: "sandbox/assets",
  level: "error",
  summary: "The scripts and style sheets that the View needs do load.",
  needs: ["code"],
  async judge(evidence) {
    const traces = await attempts(evidence, basicScenarios(evidence));
    const all = traces.flatMap((trace) => lostIn(trace, evidence.view.html));
    const faults: Fault[] = [];
    const harmless: string[] = [];
    for (const lost of distinct(all, ({ url }) => url)) {
      const { asset, url, cause, trace, event } = lost;
      const message = `The ${NAMES[asset]} ${excerpt(url)} does not load: ${cause}.`;
      if (await isNeeded(evidence, lost)) faults.push({ message, trace, event, needs: [] });
      else harmless.push(message);
    }
    const loadsAny = traces.some((trace) => eventsOf(trace, "request").length > 0);
    if (all.length === 0 && !loadsAny) return inapplicable("It loads nothing from elsewhere.");
    return failIfAny(faults, harmless[0] && `${harmless[0]} The View shows no sign of needing it.`);
  },
};

function lostIn(trace: Trace, html: string): Lost[] {
  return whileMounted(trace).events.flatMap((event): Lost | [] => {
    if (event.kind === "load-failure" && event.asset !== "image")
      return { asset: event.asset, url: event.url, cause: event.cause, trace, event };
    if (event.kind !== "violation" || !event.blocked.startsWith("/")) return [];
    const asset = ({ "script-src": "script", "style-src": "style" } as const)[baseDirective(event.directive)];
    return asset ? { asset, url: asWritten(event.blocked, html), cause: RELATIVE, trace, event } : [];
  });
}

/** The browser has resolved it against the sandbox's own address, which means nothing to the author. */
function asWritten(path: string, html: string): string {
  const name = path.slice(path.lastIndexOf("/") + 1);
  const end = name ? html.indexOf(name) : -1;
  return end < 0 ? path : (/[\w./@~-]*$/.exec(html.slice(Math.max(0, end - 200), end))?.[0] ?? "") + name;
}

/** Users see a page without its styles. A script may be for analytics or have a fallback, so it takes a sign. */
async function isNeeded(evidence: Evidence, { asset, url, trace, event }: Lost): Promise<boolean> {
  if (asset === "style") return !servesFonts(url) && !(event.kind === "load-failure" && event.unused);
  const afterwards = trace.events.filter(({ viewMs }) => viewMs >= event.viewMs);
  const complains = afterwards.some(
    (later) => later.kind === "error" || (later.kind === "console" && later.level === "error"),
  );
  if (complains || !isWhole(trace) || lastClickBefore(trace, event)) return true;
  const isData = dataMatcher(trace);
  const showsError = pictureOf(trace, "later")?.nodes.some(({ alert, text }) => {
    const word = ERROR_TEXT.exec(text)?.[0];
    return word ? !isData(word) : alert && text;
  });
  const [waiting, final] = (["waiting", "later"] as const).map((label) => pictureOf(trace, label)?.nodes);
  const neverChanges = JSON.stringify(waiting) === JSON.stringify(final);
  return Boolean(showsError || neverChanges || blankness(trace) || (await stuckLoading(evidence, trace)));
}
