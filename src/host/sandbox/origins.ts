// Where Views run: each on an origin of its own if the site has any, and otherwise in frames without one.
import { reachQuery, VIEW_ORIGINS_META } from "../../profiles/reach";
import { randomId } from "../../values/random";
import sandboxUrl from "./sandbox.html?page";

let originsAreUnreachable = false;

/**
 * Reads the pattern for Views' origins, which the server puts into the page. An example is
 * `https://*.views.example.com`. A pattern without a star is one origin that all Views share.
 */
function patternOf(page: Document): string | undefined {
  return page.querySelector<HTMLMetaElement>(`meta[name="${VIEW_ORIGINS_META}"]`)?.content;
}

export const SHARES_ONE_ORIGIN = patternOf(document)?.includes("*") === false;

/** A View with an origin can make its proxy navigate, which only the policy of the page around it can refuse. */
export function confineFrames(page: Document): void {
  const pattern = patternOf(page);
  if (!pattern) return;
  const policy = { httpEquiv: "Content-Security-Policy", content: `frame-src ${pattern} ${sandboxUrl}` };
  page.head.append(Object.assign(page.createElement("meta"), policy));
}
confineFrames(document);

/** Returns an origin for a frame in this page, which no View has had before and none can guess. */
export function freshOrigin(page: Document): string | undefined {
  return originsAreUnreachable ? undefined : patternOf(page)?.replace("*", `m${randomId()}`);
}

/** Switches to opaque frames. On some systems, for example, Safari cannot reach subdomains of `localhost`. */
export function giveUpOrigins(): void {
  originsAreUnreachable = true;
}

export function proxyAddress(origin: string | undefined, policy: string): string {
  return (origin ? `${origin}/` : sandboxUrl) + reachQuery(policy);
}
