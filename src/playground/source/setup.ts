// What is on the stage, as data: for a link, and for the next visit.
import type { Choices } from "../../check/plan";
import type { Target } from "../../targets/job";
import type { PageJob } from "../state/connection";
import { defaultSettings, type HostSettings } from "../state/host-settings";
import { jobFor } from "./jobs";

export type Source = Exclude<Target, { kind: "stdio" | "http" }> | { kind: "url"; url: string };

export interface Setup {
  version: 1;
  /** Absent for a server that only the command can reach. */
  source?: Source;
  choices: Pick<Choices, "tool" | "arguments" | "result" | "recording">;
  host: Partial<HostSettings>;
}

/** It never holds headers, nor the query of an address, which may be a key. */
export function sourceOf({ target, remote }: PageJob): Source | undefined {
  if (remote) return { kind: "url", url: remote.url.replace(/[?#].*/s, "") };
  return target.kind === "example" || target.kind === "html" ? target : undefined;
}

export function choicesIn({
  choices: { tool, arguments: given, result, recording },
}: PageJob): Setup["choices"] {
  return { tool, arguments: given, result, recording };
}

/** Only what the user has changed, so that the theme otherwise follows the reader's system. */
export function changedSettings(host: HostSettings): Setup["host"] {
  const defaults: Record<string, unknown> = { ...defaultSettings() };
  return Object.fromEntries(Object.entries(host).filter(([name, value]) => value !== defaults[name]));
}

export function jobOf(source: Source, choices: Choices): PageJob {
  if (source.kind !== "url") return jobFor(source, choices);
  return { ...jobFor({ kind: "http" }, choices), remote: { url: source.url, headers: [] } };
}
