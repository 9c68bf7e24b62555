// The scenarios that follow from an exploration.
import type { Action } from "../trace/action";
import { explorationIn, MAX_ACTIONS, MAX_MOUNTS, openLeads } from "../trace/exploration";
import type { Exploration } from "../trace/explored";
import { isWhole } from "../trace/queries";
import type { Trace } from "../trace/trace";
import type { Scenario, Step } from "./scenario";
import { variant } from "./variants";

export const NARROW_WIDTH = 360;

/**
 * The scenario that continues an exploration in a fresh mount, for leads that the last mount could not get
 * back to. Undefined if none are left, a limit is reached, or the last mount made no progress.
 */
export function continuationOf(scenario: Scenario, trace: Trace): Scenario | undefined {
  const [step, from] = [scenario.steps.find((each) => each.do === "explore"), explorationIn(trace)];
  if (!step || !from || !isWhole(trace)) return undefined;
  const mount = (step.mount ?? 1) + 1;
  const followed = (exploration?: Exploration): number =>
    exploration ? Object.keys(exploration.leads).length - openLeads(exploration).length : 0;
  const isOver = mount > MAX_MOUNTS || from.actions >= MAX_ACTIONS || openLeads(from).length === 0;
  if (isOver || followed(from) === followed(step.from)) return undefined;
  const name = `${scenario.name.replace(/-\d+$/, "")}-${mount}`;
  return { ...scenario, name, steps: exploringWith(scenario, { ...step, from, mount }) };
}

/** The same exploring on a dark phone-sized screen, without the controls that did nothing. */
export function narrowAndDark(scenario: Scenario, { leads }: Exploration): Scenario {
  const { container, context } = scenario.setting;
  const skip = Object.entries(leads).flatMap(([key, { outcome, action, deadEnd }]) =>
    deadEnd ||
    (outcome === "idle" &&
      ["click", "hover", "press"].includes(action.do) &&
      !Object.values(leads).some(({ fields }) => fields?.includes(key)))
      ? key
      : [],
  );
  const setting: Scenario["setting"] = {
    ...scenario.setting,
    container: { ...container, width: Math.min(container.width, NARROW_WIDTH) },
    context: { ...context, theme: "dark" },
  };
  return variant(scenario, "narrow-dark", {
    setting,
    steps: exploringWith(scenario, { do: "explore", skip }),
  });
}

/**
 * A variant that performs `path` and the steps in `then` instead of exploring. `path` must not include the
 * case's own steps, which the scenario already has.
 */
export function alongPath(scenario: Scenario, suffix: string, path: Action[], then: Step[] = []): Scenario {
  const steps = exploringWith(scenario, ...path.map((action): Step => ({ do: "act", action })), ...then);
  return variant(scenario, suffix, { steps });
}

/** A path of a Trace, without the case's own steps with which it begins. */
export function withoutCaseSteps(scenario: Scenario, path: Action[]): Action[] {
  return path.slice(scenario.steps.filter((step) => step.do === "act" && step.given).length);
}

function exploringWith({ steps }: Scenario, ...instead: Step[]): Step[] {
  const before = steps.slice(
    0,
    steps.findIndex((step) => step.do === "explore"),
  );
  return [...before.filter((step) => step.do !== "question"), ...instead];
}
