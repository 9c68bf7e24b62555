import { baseDirective, isDeclared, servesFonts } from "../../profiles/csp";
import { isLocal } from "../../profiles/local-addresses";
import { withoutLocalOrigins } from "../../scenarios/variants";
import { ERROR_TEXT } from "../../trace/picture-summary";
import { eventsOf, isWhole, lastActionBefore, pictureOf, whileMounted } from "../../trace/queries";
import type { Trace, TraceEvent } from "../../trace/trace";
import { excerpt } from "../../values/excerpt";
import { distinct } from "../../values/lists";
import { dataMatcher } from "../call-data";
import { attempts, basicScenarios, pictureIn } from "../evidence";
import type { Evidence, Rule } from "../rule";
import { blankness, stuckLoading } from "../symptoms";
import { failIfAny, inapplicable, type Fault } from "../verdict";

const NAMES = { script: "script", style: "style sheet" };
const RELATIVE =
  "its address is relative, and a View is one document with nothing to resolve that against. Inline it, or give it a full URL whose origin is in _meta.ui.csp.resourceDomains";
const LOCAL =
  "its address is a loopback or private one, and the server is not local, so users' devices cannot reach it. Inline it, or build the View with a public base URL";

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
    const all = [
      ...(await lostElsewhere(evidence)),
      ...traces.flatMap((trace) => lostIn(trace, evidence.view.html)),
    ];
    const faults: Fault[] = [];
    const harmless: string[] = [];
    for (const lost of distinct(all, ({ url }) => url)) {
      const { asset, url, cause, trace, event } = lost;
      const message = `The ${NAMES[asset]} ${excerpt(url)} does not load: ${cause}.`;
      const sign = isPlainlyNeeded(lost) ? undefined : await signOfNeed(evidence, lost);
      if (isPlainlyNeeded(lost)) faults.push({ message, trace, event, needs: [] });
      else if (sign) faults.push({ message, trace, event, shownBy: sign, needs: ["result", "answers"] });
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
    const asset = assetOf(event.directive);
    return asset ? { asset, url: asWritten(event.blocked, html), cause: RELATIVE, trace, event } : [];
  });
}

function assetOf(directive: string): Lost["asset"] | undefined {
  return ({ "script-src": "script", "style-src": "style" } as const)[baseDirective(directive)];
}

/**
 * A file at a local address may load on the author's machine and nowhere else. So the scenarios are played again
 * with local addresses blocked, as the users of a remote server would get the View.
 */
async function lostElsewhere(evidence: Evidence): Promise<Lost[]> {
  const { domains } = evidence.suite.plain.setting;
  if (!evidence.server.remote || !domains.resourceDomains?.some(isLocal)) return [];
  const traces = await attempts(evidence, basicScenarios(evidence).map(withoutLocalOrigins));
  return traces.flatMap((trace) =>
    eventsOf(whileMounted(trace), "violation").flatMap((event): Lost | [] => {
      const { directive, blocked: url } = event;
      const asset = assetOf(directive);
      return asset && isLocal(url) && isDeclared(domains, directive, url)
        ? { asset, url, cause: LOCAL, trace, event }
        : [];
    }),
  );
}

/**
 * Finds a relative address as the HTML spells it. The browser reports it resolved against the sandbox's own
 * address, which means nothing to the author.
 */
function asWritten(path: string, html: string): string {
  const name = path.slice(path.lastIndexOf("/") + 1);
  const end = name ? html.indexOf(name) : -1;
  return end < 0 ? path : (/[\w./@~-]*$/.exec(html.slice(Math.max(0, end - 200), end))?.[0] ?? "") + name;
}

/**
 * Whether the View needs the file without a doubt. That holds for a style sheet that is in use and does not only
 * bring fonts, and for a script if the scenario was cut short or a user's action led to the request.
 */
function isPlainlyNeeded({ asset, url, trace, event }: Lost): boolean {
  if (asset === "style") return !servesFonts(url) && !(event.kind === "load-failure" && event.unused);
  return !isWhole(trace) || lastActionBefore(trace, event) !== undefined;
}

/**
 * A script may be for analytics or have a fallback, so its loss counts only if this finds a sign that the View
 * needs it.
 */
async function signOfNeed(
  evidence: Evidence,
  { asset, trace, event }: Lost,
): Promise<TraceEvent | undefined> {
  if (asset === "style") return undefined;
  const complaint = trace.events.find(
    (later) =>
      later.viewMs >= event.viewMs &&
      (later.kind === "error" || (later.kind === "console" && later.level === "error")),
  );
  if (complaint) return complaint;
  const [atRest, isData] = [pictureIn(trace, "later"), dataMatcher(trace)];
  const { nodes } = atRest.picture;
  const showsError = nodes.some(({ alert, text }) => {
    const word = ERROR_TEXT.exec(text)?.[0];
    return word ? !isData(word) : alert && text;
  });
  const neverChanges = JSON.stringify(nodes) === JSON.stringify(pictureOf(trace, "waiting")?.nodes);
  return showsError || neverChanges || blankness(trace) || (await stuckLoading(evidence, trace))
    ? atRest
    : undefined;
}
