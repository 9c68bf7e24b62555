// A saved run holds its Traces by the keys of their scenarios. This finds them in a run whose keys are of the first
// edition, in which a setting had fewer fields, and only `plain` and `clicks` had all of the host's.
import { ALLOWANCES, type Setting } from "../profiles/setting";
import { SPEC_TRAITS, type Traits } from "../profiles/traits";
import { digestOf, keyOf } from "../scenarios/key";
import type { AnyScenario, Scenario } from "../scenarios/scenario";
import { buildSuite, type Partials, type Suite } from "../scenarios/suite";
import type { ViewResource } from "../trace/view-resource";

const FIRST_EDITION_KEY = /^\d+-/;
const SHARED_TRAITS = [
  ...Object.keys(ALLOWANCES),
  ...["ignoredDomainLists", "readsListingMetadata", "contextChanges"],
] as (keyof Traits)[];

export function isFirstEdition(key: string): boolean {
  return FIRST_EDITION_KEY.test(key);
}

export function firstEditionSuite(partials: Partials, view: ViewResource, host: Traits): Suite {
  const suiteUnder = (traits: Traits): Suite =>
    buildSuite(partials, view, {
      ...traits,
      capabilities: { sandbox: null, ...traits.capabilities },
      sendsFonts: false,
      honoursPreferredMode: false,
    });
  const { plain, clicks } = suiteUnder(host);
  const shared = suiteUnder({
    ...SPEC_TRAITS,
    ...Object.fromEntries(SHARED_TRAITS.map((trait) => [trait, host[trait]])),
    extraOrigins: host.extraOrigins.filter((origin) => view.html.includes(new URL(origin).host)),
    delivery: host.delivery === "held-back" ? "held-back" : "in-order",
  });
  const isPlain = firstEditionKey(shared.baseline) === firstEditionKey(plain);
  return { ...shared, plain, clicks, baseline: isPlain ? plain : { ...shared.baseline, name: "baseline" } };
}

export function firstEditionKey(scenario: AnyScenario): string {
  return "request" in scenario ? keyOf(scenario) : digestOf(withFewerFields(scenario));
}

function withFewerFields(scenario: Scenario): Scenario {
  const { capabilities, unadvertised, context, container, domains, allowances } = scenario.setting;
  const setting = { capabilities, unadvertised, context, container, domains, allowances } as Setting;
  return { ...scenario, setting, after: scenario.after && withFewerFields(scenario.after) };
}
