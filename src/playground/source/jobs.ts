import type { Choices } from "../../check/plan";
import type { Target } from "../../targets/job";
import type { PageJob } from "../state/connection";

export function jobFor(target: Target, choices: Choices = {}): PageJob {
  return { target, choices, rules: [], offline: false };
}

/** A bare View goes on with the input of the one before it, which it most likely is a new version of. */
export function htmlJob(name: string, html: string, before?: PageJob): PageJob {
  const target = { kind: "html", name, html } as const;
  const same = before?.target.kind === "html" && before.target.name === name;
  return same ? { ...before, target, draft: undefined } : jobFor(target);
}
