import type { ProbeHost } from "../probe/link";
import { isDeclared, type Domains } from "../profiles/csp";
import type { Observation } from "../trace/trace";
import type { Caller, Gate } from "./gate";
import { LoadFailures, shown } from "./load-failures";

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

/** Takes in what the probe sees, and answers what it asks. */
export function hostForProbe({ domains, offline, refuses, gate, caller }: Options): Omit<ProbeHost, "ready"> {
  const { recorder } = caller();
  const loads = new LoadFailures({ domains, offline, gate, recorder });

  function observe(observation: Observation): void {
    if (observation.kind === "violation")
      return loads.blockedByPolicy(observation.directive, observation.blocked);
    if (observation.kind === "request")
      return recorder.record({ ...observation, url: shown(observation.url) });
    if (observation.kind === "snapshot" && observation.html.length > MAX_SNAPSHOT_LENGTH)
      return recorder.record({
        ...observation,
        html: "<p>This document is too large to keep a copy of.</p>",
      });
    recorder.record(observation);
  }

  return {
    moved: (nowMs) => (recorder.viewMs = nowMs),
    observe,
    failedToLoad: (load) => loads.failed(load),
    halt: (cause, text) => recorder.record({ kind: "halt", cause, text }),
    store: (request, response) => gate.storeResponse(request, response),
    async permit(request, content) {
      const { url } = request;
      const declared = isDeclared(domains, "connect-src", url);
      if (declared && refuses) return "refuse";
      // Only what the policy admits is mocked, or a mock would hide an undeclared origin.
      const mocked = declared ? await gate.mockRequest(request, content) : "unhandled";
      if (mocked !== "unhandled") return mocked;
      if (declared && !loads.isOffline("connect-src", url)) return gate.permitRequest(request, caller());
      // The policy would block it, so there is no point in asking for consent.
      loads.blockedByPolicy("connect-src", url);
      return "refuse";
    },
  };
}
