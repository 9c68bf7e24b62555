// The facts of a profile on which its sources disagree, or say nothing.
import type { EventOf } from "../trace/trace";
import { baseDirective, isKeyword } from "./csp";
import type { Fact, Profile } from "./profile";
import { ALLOWANCES } from "./setting";
import { SPEC_TRAITS, type Traits } from "./traits";

export interface Dispute {
  trait: keyof Traits;
  /** The value that the host may have in place of the profile's. */
  lenient: unknown;
  /** Whole sentences that name the fact, both values and their sources. */
  text: string;
}

/**
 * The lenient value of each trait whose strict value could fail a View. It applies when no source gives the
 * trait for a host, since that host may well show the View.
 */
const LENIENT_IF_UNKNOWN: Partial<Traits> = {
  ...Object.fromEntries(Object.keys(ALLOWANCES).map((trait) => [trait, true])),
  allowsPopups: true,
  allowsDownloadLinks: true,
  partials: false,
  cancellation: false,
  teardown: false,
};

const DOMAIN_TRAITS: (keyof Traits)[] = ["extraOrigins", "ignoredDomainLists"];

export function disputesOf({ facts, incomplete }: Profile): Dispute[] {
  return (Object.keys(SPEC_TRAITS) as (keyof Traits)[]).flatMap((trait): Dispute | [] => {
    const fact: Fact | undefined = facts[trait];
    if (fact?.disputed) {
      const text = `The fact ${trait} is disputed. The profile has ${described(fact)}, but it may be ${described(fact.disputed)}.`;
      return { trait, lenient: fact.disputed.value, text };
    }
    const lenient = LENIENT_IF_UNKNOWN[trait];
    if (fact || !incomplete || lenient === undefined) return [];
    const text = `No source gives the fact ${trait} for this host. The profile has ${SPEC_TRAITS[trait]} (the specification), but it may be ${lenient}.`;
    return { trait, lenient, text };
  });
}

/** A host's traits, with the lenient value for each of these disputes. */
export function leniently(traits: Traits, disputes: Dispute[]): Traits {
  return { ...traits, ...Object.fromEntries(disputes.map(({ trait, lenient }) => [trait, lenient])) };
}

/** Whether a dispute is about what the content security policy lets through. */
export function concernsPolicy({ trait }: Dispute): boolean {
  return trait in ALLOWANCES || DOMAIN_TRAITS.includes(trait);
}

/** Whether a dispute's lenient value might allow what the policy has blocked. */
export function mayAllow({ trait }: Dispute, { directive, blocked }: EventOf<"violation">): boolean {
  if (DOMAIN_TRAITS.includes(trait)) return !isKeyword(blocked);
  // A browser may report an empty address for a blocked frame.
  return (ALLOWANCES[trait] ?? []).some(
    (allowance) =>
      allowance.directive === baseDirective(directive) && [allowance.keyword, ""].includes(blocked),
  );
}

function described({ value, source }: Fact): string {
  return `${JSON.stringify(value)}${source ? ` (${source})` : ""}`;
}
