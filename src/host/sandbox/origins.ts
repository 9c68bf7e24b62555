// Where Views run: each on an origin of its own if the site has any, and otherwise in frames without one.
import { reachQuery, VIEW_ORIGINS_META } from "../../profiles/reach";
import { randomId } from "../../values/random";
import sandboxUrl from "./sandbox.html?page";

/** Such as `https://*.views.example.com`, or without the star one origin for all Views. The page's server says. */
let pattern = document.querySelector<HTMLMetaElement>(`meta[name="${VIEW_ORIGINS_META}"]`)?.content;

export const SHARES_ONE_ORIGIN = pattern?.includes("*") === false;

// A View with an origin can make its proxy navigate, which only the policy of this page can refuse.
if (pattern) {
  const policy = { httpEquiv: "Content-Security-Policy", content: `frame-src ${pattern} ${sandboxUrl}` };
  document.head.append(Object.assign(document.createElement("meta"), policy));
}

/** One that no View has had, and that none can guess. */
export function freshOrigin(): string | undefined {
  return pattern?.replace("*", `m${randomId()}`);
}

/** For a browser that cannot reach them, as Safari cannot reach names under `localhost` on some systems. */
export function giveUpOrigins(): void {
  pattern = undefined;
}

export function proxyAddress(origin: string | undefined, policy: string): string {
  return (origin ? `${origin}/` : sandboxUrl) + reachQuery(policy);
}
