import { DOMAIN_LISTS } from "../../profiles/csp";
import { hostOf, isLocal, localityOf } from "../../profiles/local-addresses";
import { whileMounted } from "../../trace/queries";
import type { Trace, TraceEvent } from "../../trace/trace";
import { findView } from "../../trace/view-resource";
import { excerpt } from "../../values/excerpt";
import { listAt } from "../../values/json";
import { distinct } from "../../values/lists";
import { attempts, basicScenarios } from "../evidence";
import type { Evidence, Rule } from "../rule";
import { failIfAny, type Fault } from "../verdict";

const CONSEQUENCES = {
  loopback: "That is a loopback address, which on another device means that device itself.",
  private: "That is a private address, which no device outside this network can reach.",
};
const ADVICE = "Before you publish the app, inline what comes from there or give it a public address.";

/** Libraries mention localhost in strings that they never request, so a script is judged by what it does. */
const NOT_MARKUP = /<!--[\s\S]*?-->|(<script\b[^>]*>)[\s\S]*?<\/script|<textarea\b[\s\S]*?<\/textarea/gi;
const ADDRESS = /(?:\s(?:src|href|poster)=|\burl\(|@import\s)\s*["']?((?:https?:)?\/\/[^\s"'<>)]+)/gi;

interface Mention extends Pick<Fault, "trace" | "event"> {
  address: string;
  /** A sentence that says where the address turns up. */
  text: string;
}

export const localAddresses: Rule = {
  id: "sandbox/local-addresses",
  level: "note",
  summary: "The View names no address that only this machine or network can reach.",
  needs: [],
  async judge(evidence) {
    const traces = await attempts(evidence, basicScenarios(evidence));
    const mentions = [
      ...inMarkup(evidence),
      ...traces.flatMap((trace) => requestedIn(trace, evidence.view.html)),
      ...inPolicy(evidence),
    ];
    const faults = distinct(mentions, ({ address }) => hostOf(address)).flatMap(
      ({ address, text, trace, event }): Fault | [] => {
        const locality = localityOf(address);
        return locality ? { message: `${text} ${CONSEQUENCES[locality]} ${ADVICE}`, trace, event } : [];
      },
    );
    return failIfAny(faults);
  },
};

function inMarkup({ view, discovery, tool }: Evidence): Mention[] {
  const { event } = findView(discovery, tool);
  return [...view.html.replace(NOT_MARKUP, "$1").matchAll(ADDRESS)].map(([, address = ""]) => {
    // The query string is dropped, since it may hold an API key.
    const text = `The View's HTML refers to ${excerpt(address.replace(/[?#].*/, ""))}.`;
    return { address, text, trace: discovery, event };
  });
}

/** Finds requests to local addresses that the HTML names. Any other comes from the data, or is the sandbox's own. */
function requestedIn(trace: Trace, html: string): Mention[] {
  return whileMounted(trace).events.flatMap((event): Mention | [] => {
    const address = addressOf(event);
    if (!address || !isLocal(address) || !html.includes(`//${hostOf(address)}`)) return [];
    return { address, text: `The View requests ${excerpt(address)}.`, trace, event };
  });
}

function addressOf(event: TraceEvent): string | undefined {
  if (event.kind === "request" || event.kind === "load-failure") return event.url;
  return event.kind === "violation" ? event.blocked : undefined;
}

function inPolicy({ view, discovery, tool }: Evidence): Mention[] {
  const { event } = findView(discovery, tool);
  return DOMAIN_LISTS.flatMap((list) =>
    [
      { place: `_meta.ui.csp.${list}`, entries: listAt(view.meta.csp, list) },
      { place: '_meta["openai/widgetCSP"]', entries: listAt(view.openaiCsp, list) },
    ].flatMap(({ place, entries }) =>
      entries
        .filter(isLocal)
        .map(String)
        .map((address) => {
          return {
            address,
            text: `The resource declares ${excerpt(address)} in ${place}.`,
            trace: discovery,
            event,
          };
        }),
    ),
  );
}
