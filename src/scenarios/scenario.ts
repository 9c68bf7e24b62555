import type { Allowance } from "../profiles/csp";
import type { JsonObject } from "../recording/json";
import type { PictureLabel } from "../trace/trace";

/** All times are View time, which passes in a `wait`, after a click, and while the host awaits a reply. */
export type Step =
  /** `unpainted` skips the real frames that size reports need, which makes a long stream quick. */
  | { do: "wait"; ms: number; unpainted?: true }
  /** `delta` is the model's text that led to these arguments, where there is one. */
  | { do: "partial"; arguments: JsonObject; delta?: string }
  /** Cancels instead if the call's stream was cut off. */
  | { do: "input" }
  | { do: "result" }
  | { do: "look"; label: PictureLabel }
  /** Changes the frame's height unasked, as a host's layout might. */
  | { do: "nudge" }
  | { do: "click-all" }
  /** Lists the tools that the View offers, and calls those that are read-only. */
  | { do: "use-view-tools" }
  | { do: "teardown" };

/** Which of the View's calls may go out. The rest get an earlier answer to the same call, or a refusal. */
export type Reach = "consented" | "read-only" | "nothing";

/** What the host does in one mount, from the end of the handshake on. */
export interface Scenario {
  name: string;
  frame: { startHeight: number; capped: boolean };
  reach: Reach;
  steps: Step[];
  allowances?: Allowance[];
  /** Seeds `Math.random` and shifts the date. */
  seed?: number;
}

/** How long the host waits for the handshake or for a reply. */
export const REPLY_WAIT_MS = 10_000;

/** No frame grows past this, so that a runaway View cannot exhaust memory. */
export const MAX_FRAME_HEIGHT = 100_000;

/** The same View time with no partials: what still happens was not their doing. */
export function withoutPartials(scenario: Scenario): Scenario {
  const steps = scenario.steps.filter((step) => step.do !== "partial");
  return { ...scenario, name: `${scenario.name}-without-partials`, steps };
}

/** The same run with other luck: what differs then is chance, not a fault. */
export function reseeded(scenario: Scenario): Scenario {
  return { ...rerun(scenario, "reseeded"), seed: 1 };
}

/** The same run under a policy that allows just these things. */
export function relaxed(scenario: Scenario, allowances: Allowance[]): Scenario {
  const allowed = allowances.map(({ directive, keyword }) => `${directive}:${keyword}`);
  return { ...rerun(scenario, `allowing-${allowed.join("+")}`), allowances };
}

/** A second run serves to compare pictures: it ends with the last of them, and asks for no more consent. */
function rerun(scenario: Scenario, suffix: string): Scenario {
  return {
    ...scenario,
    name: `${scenario.name}-${suffix}`,
    reach: scenario.reach === "consented" ? "read-only" : scenario.reach,
    steps: scenario.steps.slice(0, scenario.steps.findLastIndex((step) => step.do === "look") + 1),
  };
}
