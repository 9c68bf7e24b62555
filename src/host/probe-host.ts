import type { ProbeHost } from "../probe/link";
import { isDeclared, isLoopback } from "../profiles/csp";
import { excerpt } from "../recording/json";
import type { Observation } from "../trace/trace";
import type { Caller, Gate } from "./gate";

interface Options {
  /** The View's `_meta.ui.csp`. */
  csp: unknown;
  offline: boolean;
  gate: Gate;
  caller(): Caller;
}

/** Takes in what the probe sees, and tells the View's own faults from those that the host has caused. */
export function hostForProbe({ csp, offline, gate, caller }: Options): Omit<ProbeHost, "ready"> {
  const { recorder } = caller();
  const blockedByUs = (directive: string, url: string): boolean =>
    offline && isDeclared(csp, directive, url) && !isLoopback(url);

  function lost(directive: string, url: string): void {
    const text = blockedByUs(directive, url)
      ? `The View needs ${excerpt(url)}, which --offline blocks.`
      : `The View could not load ${excerpt(relative(url))}.`;
    recorder.caveat(/^(script|connect|frame)-src/.test(directive) ? "network" : "asset", text);
  }

  function observe(observation: Observation): void {
    if (observation.kind === "request")
      return recorder.record({ ...observation, url: relative(observation.url) });
    if (observation.kind !== "violation") return recorder.record(observation);
    const { directive, blocked } = observation;
    if (blockedByUs(directive, blocked)) lost(directive, blocked);
    else recorder.record({ ...observation, blocked: relative(blocked) });
  }

  return {
    observe,
    lost,
    store: (request, response) => gate.storeResponse(request, response),
    async permit(request) {
      const { url } = request;
      const declared = isDeclared(csp, "connect-src", url);
      if (declared && !blockedByUs("connect-src", url)) return gate.permitRequest(request, caller());
      // The policy would block it, so there is no point in asking for consent.
      if (!declared) observe({ kind: "violation", directive: "connect-src", blocked: url });
      lost("connect-src", url);
      return "refuse";
    },
  };
}

/** The View's relative URLs resolve against Viewlab's own address, which means nothing to its author. */
function relative(url: string): string {
  return url.startsWith(`${location.origin}/`) ? url.slice(location.origin.length) : url;
}
