import { admittedEntries, type Domains } from "../profiles/csp";
import type { Gate } from "./gate";
import type { Writes } from "./writes";

/** The name under which a check asks for consent to load pages from an entry of `frameDomains`. */
export function frameConsentName(entry: string): string {
  return `FRAME ${entry}`;
}

/**
 * The entries of `frameDomains` that one mount of a check may load pages from. Such a page runs under its own
 * policy, where no gate sees what it sends. So loading it counts as a write: it needs consent, and is done once.
 */
export async function admittedFrames(domains: Domains, gate: Gate, writes: Writes): Promise<string[]> {
  const admitted = [];
  for (const entry of admittedEntries(domains, "frameDomains")) {
    const name = frameConsentName(entry);
    if (writes.twinOf(name, name, false) || !(await gate.permissions.consent(name))) continue;
    writes.add(name, name);
    admitted.push(entry);
  }
  return admitted;
}
