// Loopback and private addresses, which lead to a different machine, or to none, on each device and network.
import { DOMAIN_LISTS, type Domains } from "./csp";

const LOOPBACK = /^((.+\.)?localhost|127(\.\d+){3}|0\.0\.0\.0|\[::1?\])$/;
/** The private and link-local ranges of IPv4 and IPv6, and the names that are reserved for local networks. */
const PRIVATE =
  /^(10(\.\d+){3}|(192\.168|169\.254|172\.(1[6-9]|2\d|3[01]))(\.\d+){2}|\[(f[cd]|fe[89ab])[\da-f]{1,2}:.*\]|.+\.(local|internal|home\.arpa))$/;
/** The host in a URL or in an entry of a policy, which may lack a scheme and have a wildcard for its port. */
const HOST = /^(?:[a-z]+:)?\/\/(?:[^/@]*@)?(\[[^\]]*\]|[^/:?#]+)/;

export function hostOf(address: string): string {
  const written = address.trim().toLowerCase();
  return HOST.exec(written.includes("//") ? written : `//${written}`)?.[1] ?? "";
}

export function localityOf(address: string): "loopback" | "private" | undefined {
  const host = hostOf(address);
  if (LOOPBACK.test(host)) return "loopback";
  return PRIVATE.test(host) ? "private" : undefined;
}

export function isLocal(address: unknown): boolean {
  return typeof address === "string" && localityOf(address) !== undefined;
}

/** The declared origins without the local ones, which a user's device could not reach. */
export function withoutLocal(domains: Domains): Domains {
  return Object.fromEntries(
    DOMAIN_LISTS.map((list) => [list, (domains[list] ?? []).filter((entry) => !isLocal(entry))]),
  );
}
