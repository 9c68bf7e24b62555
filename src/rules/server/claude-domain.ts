// The format that Claude requires for ui.domain.
import type { ServerFacts } from "../rule";

export const HASH_LENGTH = 32;
export const SUFFIX = ".claudemcpcontent.com";
const WELL_FORMED = /^[\da-f]{32}\.claudemcpcontent\.com$/;

export function isClaudeDomain(domain: string): boolean {
  return WELL_FORMED.test(domain);
}

/** The ui.domain that Claude expects for this server. Absent if the server has no URL that a host could use too. */
export function claudeDomainOf({ urlHash }: ServerFacts): string | undefined {
  return urlHash && `${urlHash.slice(0, HASH_LENGTH)}${SUFFIX}`;
}
