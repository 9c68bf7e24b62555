import { admittedEntries, type Domains } from "../profiles/csp";
import type { Gate } from "./gate";
import type { Writes } from "./writes";

/** The name under which a check asks for consent to load pages from an entry of `frameDomains`. */
export function frameConsentName(entry: string): string {
  return `FRAME ${entry}`;
}

/**
 * Returns the entries of `frameDomains` from which one mount of a check may load pages. Such a page runs
 * under its own policy, so the gate cannot see what it sends. Loading it therefore counts as a write: it
 * needs consent, and happens only once.
 */
export async function admittedFrames(domains: Domains, gate: Gate, writes: Writes): Promise<string[]> {
  const admitted = [];
  for (const entry of admittedEntries(domains, "frameDomains")) {
    const name = frameConsentName(entry);
    if (writes.matchOf(name, name, false) || !(await gate.permissions.consent(name))) continue;
    writes.add(name, name);
    admitted.push(entry);
  }
  return admitted;
}
