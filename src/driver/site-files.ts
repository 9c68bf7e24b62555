import { readdirSync, readFileSync } from "node:fs";
import type { RequestListener } from "node:http";
import { join } from "node:path";
import sirv from "sirv";
import { connectionAllowlistFor, SANDBOX_FILE, VIEW_ORIGINS_META } from "../profiles/reach";

/** Browsers resolve every name under `localhost` to loopback by themselves. */
const VIEW_HOST = /^m[\d-]+\.view\d*\.localhost:\d+$/;
const HTML = "text/html; charset=utf-8";

/** Serves the site's files to its own `hosts`. On a View's origin, it serves only the sandbox page. */
export function serveFiles(directory: string, hosts: string[], port: number): RequestListener {
  const serveAsset = sirv(directory, {
    etag: true,
    setHeaders: (response, path) =>
      response.setHeader(
        "Cache-Control",
        path.startsWith("/assets/") ? "max-age=31536000, immutable" : "no-cache",
      ),
  });
  const pages = readdirSync(directory).filter((name) => name.endsWith(".html"));
  const sandboxPath = `/assets/${readdirSync(join(directory, "assets")).find((name) => SANDBOX_FILE.test(name))}`;
  const sandbox = readFileSync(join(directory, sandboxPath));
  /** A browser gives each site a process, so each worker's Views get a site of their own. */
  const metaFor = (query = ""): string =>
    `<meta name="${VIEW_ORIGINS_META}" content="http://*.view${/^worker=(\d+)$/.exec(query)?.[1] ?? ""}.localhost:${port}">`;
  // Only the site's own pages may embed the sandbox. Otherwise a View could load a proxy that has no policy.
  const ancestors = `frame-ancestors ${hosts.map((host) => `http://${host}`).join(" ")}`;

  return (request, response) => {
    const { host = "" } = request.headers;
    const [path = "", query] = request.url?.split("?") ?? [];
    const isOwn = hosts.includes(host);
    const page = path === "/" ? "index.html" : path.slice(1);
    if (isOwn ? path === sandboxPath : VIEW_HOST.test(host) && path === "/") {
      const allowlist = connectionAllowlistFor(query);
      response
        .writeHead(200, {
          "Content-Type": HTML,
          "Content-Security-Policy": ancestors,
          "Cache-Control": "max-age=3600",
          "Connection-Allowlist": allowlist,
        })
        .end(sandbox);
    } else if (isOwn && pages.includes(page)) {
      const html = readFileSync(join(directory, page), "utf8").replace("<head>", `<head>${metaFor(query)}`);
      response.writeHead(200, { "Content-Type": HTML, "Cache-Control": "no-cache" }).end(html);
    } else if (isOwn) serveAsset(request, response);
    else response.writeHead(403).end();
  };
}
