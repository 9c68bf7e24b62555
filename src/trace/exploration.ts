// What a Trace says about exploring, and about each action in it.
import { dig } from "../values/json";
import type { Action } from "./action";
import type { Exploration } from "./explored";
import { between, eventsOf } from "./queries";
import type { EventOf, Trace, TraceEvent } from "./trace";

/** The limit for all mounts together. It counts actions, since a time limit would make runs differ. */
export const MAX_ACTIONS = 150;
export const MAX_DEPTH = 6;
export const MAX_MOUNTS = 6;

export type ActionEvent = EventOf<"action">;

/**
 * The actions from the first screen up to and including this lead, with each form filled in before its
 * button.
 */
export function pathTo({ leads }: Exploration, key: string): Action[] {
  const keys = ancestryOf(leads, key).flatMap((each) => [
    ...(leads[each]?.fields ?? []).filter((field) => leads[field]?.outcome),
    each,
  ]);
  return [...new Set(keys)].flatMap((each) => leads[each]?.action ?? []);
}

/** The keys of the leads from the first screen down to this one. */
export function ancestryOf(leads: Exploration["leads"], key: string | undefined): string[] {
  return key === undefined ? [] : [...ancestryOf(leads, leads[key]?.parent), key];
}

export function openLeads({ leads }: Exploration): string[] {
  return Object.keys(leads).filter((key) => !leads[key]?.outcome);
}

export function explorationIn(trace: Trace): Exploration | undefined {
  return eventsOf(trace, "explored").at(-1)?.exploration;
}

/** What followed an action, up to the next. */
export function effectsOf(trace: Trace, action: ActionEvent): Trace {
  const next = eventsOf(trace, "action").find(({ index }) => index > action.index);
  return between(trace, action, next);
}

/** Viewlab could not give the View what it would have got in a real host, so the path ends here. */
export function endsPath(event: TraceEvent): event is EventOf<"departure"> {
  return (
    event.kind === "departure" &&
    event.affects.some((need) => ["code", "answers", "real-result"].includes(need))
  );
}

/**
 * Whether the host refused a request, or the sandbox blocked a call. Other rules judge what follows from
 * that.
 */
export function isRefusal(event: TraceEvent): boolean {
  if (event.kind === "message") return event.to === "view" && dig(event.message, "error") !== undefined;
  return event.kind === "blocked-api";
}

/** The pictures of the screens that actions have led to. */
export function screensIn(trace: Trace): EventOf<"picture">[] {
  return eventsOf(trace, "picture").filter(({ label }) => label === "screen");
}
