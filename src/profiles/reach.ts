// A Content Security Policy stops requests, but not WebRTC, preconnecting, or the connection that the browser
// opens ahead of a navigation that it then refuses. The Connection-Allowlist header stops those too. It has
// no <meta> form, so the sandbox page's URL lists the hosts, and the server turns them into the header. Only
// the command's own server can do that.
import { HOST_SOURCE } from "./csp";

/** The name of the sandbox page among the site's assets. */
export const SANDBOX_FILE = /^sandbox-[\w-]+\.html$/;
/** The name of the `<meta>` in which a page is told on which origins its Views can run. */
export const VIEW_ORIGINS_META = "viewlab-view-origins";

/** The query string for the sandbox page, which lists the hosts that a policy admits. */
export function reachQuery(policy: string): string {
  const sources = policy.split("; ").flatMap((directive) => directive.split(" ").slice(1));
  const hosts = [...new Set(sources)].filter((source) => HOST_SOURCE.test(source));
  return hosts.length > 0 ? `?${new URLSearchParams(hosts.map((host) => ["reach", host]))}` : "";
}

/** The header's value for the sandbox page with this query. The policy still decides what each host is for. */
export function connectionAllowlistFor(query: string | undefined): string {
  const patterns = new URLSearchParams(query).getAll("reach").flatMap((source) => {
    const [, , wildcard = "", host, port = ""] = HOST_SOURCE.exec(source) ?? [];
    return host ? `"*://${wildcard}${host}${["", "80", "443"].includes(port) ? "" : `:${port}`}/*"` : [];
  });
  return `(${["response-origin", ...new Set(patterns)].join(" ")});redirects=allow`;
}
