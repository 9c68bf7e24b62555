import { hash } from "../values/hash";
import type { AnyScenario, Scenario } from "./scenario";

const keys = new WeakMap<object, string>();

/** A key that is equal for scenarios that play the same, whatever their host and name. */
export function keyOf(scenario: AnyScenario): string {
  return "request" in scenario ? JSON.stringify(scenario.request) : digestOf(scenario);
}

function digestOf(scenario: Scenario): string {
  return fingerprint(scenario, () => ({
    ...scenario,
    name: undefined,
    after: scenario.after && digestOf(scenario.after),
    // Partials are large and many, and scenarios share them.
    steps: scenario.steps.map((step) => (step.do === "partial" ? fingerprint(step.arguments) : step)),
  }));
}

function fingerprint(value: object, essence = (): unknown => value): string {
  const known = keys.get(value);
  if (known) return known;
  const json = JSON.stringify(essence());
  const key = `${json.length}-${hash(json).toString(36)}`;
  keys.set(value, key);
  return key;
}
