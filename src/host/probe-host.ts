import type { ProbeHost } from "../probe/link";
import { serveConnections, type Connection } from "../probe/network/connection";
import type { Domains } from "../profiles/csp";
import type { Place } from "../trace/place";
import type { Observation } from "../trace/trace";
import type { ViewResource } from "../trace/view-resource";
import type { DevServerOptions } from "./dev-server";
import type { Gate } from "./gate";
import { LoadFailures } from "./load-failures";
import type { Caller } from "./permissions";
import { courierFor } from "./sandbox/courier";
import { gatedNetwork } from "./view-network";

/** Larger snapshots are dropped, since a check keeps hundreds of snapshots. */
const MAX_SNAPSHOT_LENGTH = 8 * 1024 * 1024;

interface Options extends Pick<DevServerOptions, "hotUpdates" | "onReload"> {
  view: ViewResource;
  domains: Domains;
  offline: boolean;
  /** The page that holds the View. */
  page: Document;
  /** The View's origin, if it has one. */
  origin?: string;
  /** Whether every request is to fail. */
  refuses: boolean;
  gate: Gate;
  caller(): Caller;
  /** The View's open requests and sockets. `hostForProbe` keeps this map up to date. */
  connections: Map<string, Connection>;
}

/** Records what the probe observes, and answers the probe's requests. */
export function hostForProbe(
  options: Options,
): Omit<ProbeHost, "ready" | "usesOrigin" | "callOpenai" | "usesOpenai"> {
  const { domains, offline, page, connections } = options;
  const { recorder } = options.caller();
  const loads = new LoadFailures({ ...options, recorder });

  function observe(observation: Observation): void {
    if (observation.kind === "violation")
      return loads.blockedByPolicy(observation.directive, observation.blocked);
    if (observation.kind === "request")
      return recorder.record({ ...observation, url: loads.shown(observation.url) });
    if (observation.kind === "snapshot" && observation.html.length > MAX_SNAPSHOT_LENGTH)
      return recorder.record({
        ...observation,
        html: "<p>This document is too large to keep a copy of.</p>",
      });
    recorder.record(observation);
  }

  async function locate(stack: string): Promise<{ at?: string; place?: Place }> {
    return (await import("./places/view-sources")).locateInView(stack, options);
  }

  return {
    ...serveConnections(
      gatedNetwork({
        ...options,
        loads,
        courier: courierFor(domains, { page, offline, opaque: !options.origin }),
      }),
      connections,
    ),
    moved: (nowMs) => (recorder.viewMs = nowMs),
    observe,
    threw: (message, stack) => recorder.record({ kind: "error", message }, locate(stack)),
    logged: (text, exception, stack) =>
      recorder.record({ kind: "console", level: "error", text, exception }, locate(stack)),
    unprobed: (what) => loads.unprobed(what),
    failedToLoad: (load) => loads.failed(load),
    halt: (cause, text) => recorder.record({ kind: "halt", cause, text }),
  };
}
