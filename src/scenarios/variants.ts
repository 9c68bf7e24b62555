// Follow-up scenarios, each of which changes one thing about another.
import type { Allowance } from "../profiles/csp";
import { withoutLocal } from "../profiles/local-addresses";
import type { Setting } from "../profiles/setting";
import type { JsonObject } from "../values/json";
import type { Scenario, Step } from "./scenario";

/**
 * Derives a follow-up scenario. It makes no calls that need consent, and replays the original's answers
 * instead.
 */
export function variant(scenario: Scenario, suffix: string, change: Partial<Scenario>): Scenario {
  const follows = scenario.reach === "consented" && ({ reach: "read-only", after: scenario } as const);
  return { ...scenario, ...follows, name: `${scenario.name}-${suffix}`, ...change };
}

/** A variant for comparing pictures, which ends at the scenario's last picture. */
function pictureVariant(scenario: Scenario, suffix: string, change: Partial<Scenario>): Scenario {
  const steps = scenario.steps.slice(0, scenario.steps.findLastIndex((step) => step.do === "picture") + 1);
  return variant(scenario, suffix, { steps, ...change });
}

function inSetting(scenario: Scenario, suffix: string, change: Partial<Setting>): Scenario {
  return pictureVariant(scenario, suffix, { setting: { ...scenario.setting, ...change } });
}

/**
 * A variant with only the partials in `kept`, each with the arguments given there. It takes the same View
 * time.
 */
export function withPartials(scenario: Scenario, suffix: string, kept: Map<Step, JsonObject>): Scenario {
  const steps: Step[] = [];
  for (const step of scenario.steps) {
    const [last, toolArguments] = [steps.at(-1), kept.get(step)];
    if (toolArguments) steps.push({ do: "partial", arguments: toolArguments });
    else if (step.do === "partial" || step.do === "picture-summary") continue;
    else if (step.do !== "wait" || last?.do !== "wait" || step.unpainted !== last.unpainted) steps.push(step);
    else steps[steps.length - 1] = { ...last, ms: last.ms + step.ms };
  }
  return variant(scenario, suffix, { steps });
}

/** A control run: whatever still happens without partials was not caused by them. */
export function withoutPartials(scenario: Scenario): Scenario {
  return withPartials(scenario, "without-partials", new Map());
}

/** A control run: whatever shows without the input and the result does not come from them. */
export function withoutData(scenario: Scenario): Scenario {
  const { steps } = pictureVariant(scenario, "", {});
  return variant(scenario, "without-data", {
    steps: steps.filter((step) => step.do !== "input" && step.do !== "result"),
  });
}

/** The same scenario with another random seed. Whatever differs between the two is chance, not a fault. */
export function reseeded(scenario: Scenario): Scenario {
  return pictureVariant(scenario, "reseeded", { seed: 1 });
}

/** The same scenario under a policy that also allows these things. */
export function relaxed(scenario: Scenario, allowances: Allowance[]): Scenario {
  const allowed = allowances.map(({ directive, keyword }) => `${directive}:${keyword}`);
  return inSetting(scenario, `allowing-${allowed.join("+")}`, {
    allowances: [...scenario.setting.allowances, ...allowances],
  });
}

/**
 * A host without the features that the specification tells a View to check for: sampling and display modes.
 */
export function withoutOptionalFeatures(scenario: Scenario): Scenario {
  const { capabilities, context } = scenario.setting;
  return inSetting(scenario, "spare", {
    capabilities: Object.fromEntries(Object.entries(capabilities).filter(([name]) => name !== "sampling")),
    context: { ...context, displayMode: "inline", availableDisplayModes: ["inline"] },
    displayModes: ["inline"],
  });
}

/** A host that grants no permission, and says so if it reports its sandbox at all. */
export function withoutPermissions(scenario: Scenario): Scenario {
  const { capabilities } = scenario.setting;
  const sandbox = capabilities.sandbox && { sandbox: { ...capabilities.sandbox, permissions: {} } };
  return inSetting(scenario, "without-permissions", {
    permissions: {},
    capabilities: { ...capabilities, ...sandbox },
  });
}

/** As on a user's device, from which no loopback or private address of the author's can be reached. */
export function withoutLocalOrigins(scenario: Scenario): Scenario {
  return inSetting(scenario, "elsewhere", { domains: withoutLocal(scenario.setting.domains) });
}

export function unstyled(scenario: Scenario): Scenario {
  return inSetting(scenario, "unstyled", { context: { ...scenario.setting.context, styles: undefined } });
}
