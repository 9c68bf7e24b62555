import { hash } from "../values/hash";
import type { AnyScenario } from "./scenario";

const keys = new WeakMap<object, string>();

/** Equal for scenarios that amount to the same, under whichever host and name. */
export function keyOf(scenario: AnyScenario): string {
  if ("request" in scenario) return JSON.stringify(scenario.request);
  return fingerprint(scenario, () => ({
    ...scenario,
    name: undefined,
    after: scenario.after && keyOf(scenario.after),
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
