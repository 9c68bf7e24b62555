import type { ProbeHost } from "../probe/link";
import { isDeclared, isLoopback, type Domains } from "../profiles/csp";
import type { Observation } from "../trace/trace";
import { excerpt } from "../values/excerpt";
import type { Caller, Gate } from "./gate";

/** A check keeps hundreds of them. */
const MAX_SNAPSHOT_LENGTH = 8 * 1024 * 1024;

interface Options {
  domains: Domains;
  offline: boolean;
  /** Whether every request is to fail. */
  refuses: boolean;
  gate: Gate;
  caller(): Caller;
}

/** Takes in what the probe sees, and tells the View's own faults from those that the host has caused. */
export function hostForProbe({ domains, offline, refuses, gate, caller }: Options): Omit<ProbeHost, "ready"> {
  const { recorder } = caller();
  const blockedByUs = (directive: string, url: string): boolean =>
    offline && isDeclared(domains, directive, url) && !isLoopback(url);

  function lost(directive: string, url: string): void {
    const text = blockedByUs(directive, url)
      ? `The View needs ${excerpt(shown(url))}, which --offline blocks.`
      : `The View could not load ${excerpt(shown(url))}.`;
    recorder.caveat(/^(script|connect|frame)-src/.test(directive) ? "network" : "asset", text);
  }

  function observe(observation: Observation): void {
    if (observation.kind === "request")
      return recorder.record({ ...observation, url: shown(observation.url) });
    if (observation.kind === "snapshot" && observation.html.length > MAX_SNAPSHOT_LENGTH)
      return recorder.record({
        ...observation,
        html: "<p>This document is too large to keep a copy of.</p>",
      });
    if (observation.kind !== "violation") return recorder.record(observation);
    const { directive, blocked } = observation;
    if (blockedByUs(directive, blocked)) lost(directive, blocked);
    else recorder.record({ ...observation, blocked: shown(blocked) });
  }

  return {
    moved: (nowMs) => (recorder.viewMs = nowMs),
    observe,
    lost,
    halt: (cause, text) => recorder.record({ kind: "halt", cause, text }),
    store: (request, response) => gate.storeResponse(request, response),
    async permit(request, content) {
      const { url } = request;
      const declared = isDeclared(domains, "connect-src", url);
      if (declared && refuses) return "refuse";
      // Only what the policy admits is mocked, or a mock would hide an undeclared origin.
      const mocked = declared ? await gate.mockRequest(request, content) : "unhandled";
      if (mocked !== "unhandled") return mocked;
      if (declared && !blockedByUs("connect-src", url)) return gate.permitRequest(request, caller());
      // The policy would block it, so there is no point in asking for consent.
      if (!declared) observe({ kind: "violation", directive: "connect-src", blocked: url });
      lost("connect-src", url);
      return "refuse";
    },
  };
}

/** Without the query, which may hold a key, and without Viewlab's own address, against which relative URLs resolve. */
function shown(url: string): string {
  return url.replace(/[?#].*/s, "").replace(`${location.origin}/`, "/");
}
