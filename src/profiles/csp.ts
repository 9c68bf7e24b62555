import type { McpUiResourceCsp } from "@modelcontextprotocol/ext-apps/app-bridge";
import { listAt } from "../values/json";

type DomainList = keyof McpUiResourceCsp;
/** The domain lists as a server sent them, so an entry may be of any type. */
export type Domains = Partial<Record<DomainList, unknown[]>>;

export const DOMAIN_LISTS: DomainList[] = [
  "connectDomains",
  "resourceDomains",
  "frameDomains",
  "baseUriDomains",
];

/** What the policy blocks and no `_meta.ui.csp` entry can allow, as a violation report names it. */
const KEYWORD_SOURCES = {
  eval: "'unsafe-eval'",
  "wasm-eval": "'wasm-unsafe-eval'",
  blob: "blob:",
  data: "data:",
};

export type Keyword = keyof typeof KEYWORD_SOURCES;

export interface Allowance {
  directive: string;
  keyword: Keyword;
}

interface PolicyOptions {
  /** Leaves out every origin but loopback ones. */
  offline?: boolean;
  /**
   * Extra sources: those that a lenient host allows, or that a check allows to learn if blocking them
   * matters.
   */
  allowances?: Allowance[];
}

/**
 * The specification's policy, without `'self'`: here that would be Viewlab's own origin, and a View is one
 * document with nothing beside it to load.
 */
const DIRECTIVES: Record<string, { always?: string; domains?: DomainList }> = {
  "default-src": {},
  "script-src": { always: "'unsafe-inline'", domains: "resourceDomains" },
  // Set explicitly, or workers would fall back to `script-src` and to whatever a host allows there.
  "worker-src": { domains: "resourceDomains" },
  "style-src": { always: "'unsafe-inline'", domains: "resourceDomains" },
  "img-src": { always: "data:", domains: "resourceDomains" },
  "media-src": { always: "data:", domains: "resourceDomains" },
  "font-src": { domains: "resourceDomains" },
  "connect-src": { domains: "connectDomains" },
  "frame-src": { domains: "frameDomains" },
  "base-uri": { domains: "baseUriDomains" },
  "object-src": {},
  // Forms are blocked, since a POST from one would bypass the gate's check on non-GET requests.
  "form-action": {},
};

/** A host source. Anything else, such as `*` or `'unsafe-eval'`, would loosen the policy and is dropped. */
export const HOST_SOURCE = /^(?:(https?|wss?):\/\/)?(\*\.)?([a-z\d.-]+)(?::(\d+|\*))?(\/[^\s;,'"]*)?$/i;
const LOOPBACK_HOST = /^(localhost|127(\.\d+){3})$/i;

export function isKeyword(blocked: string): blocked is Keyword {
  return Object.hasOwn(KEYWORD_SOURCES, blocked);
}

export function contentSecurityPolicy(
  csp: unknown,
  { offline, allowances = [] }: PolicyOptions = {},
): string {
  const policy = new Map<string, string[]>();
  for (const [directive, { always, domains }] of Object.entries(DIRECTIVES)) {
    const declared = domains ? hostSources(csp, domains) : [];
    const reachable = declared.filter(({ host }) => !offline || LOOPBACK_HOST.test(host));
    policy.set(directive, [...(always ? [always] : []), ...reachable.map(({ source }) => source)]);
  }
  for (const { directive, keyword } of allowances) {
    const name = baseDirective(directive);
    policy.set(name, [...(policy.get(name) ?? []), KEYWORD_SOURCES[keyword]]);
  }
  return [...policy]
    .map(([directive, sources]) => `${directive} ${sources.join(" ") || "'none'"}`)
    .join("; ");
}

/** Violations name `script-src-elem` or `style-src-attr` where the policy says `script-src` or `style-src`. */
export function baseDirective(directive: string): string {
  return directive.replace(/-(elem|attr)$/, "");
}

/** The list in `_meta.ui.csp` that feeds a directive, if any does. */
export function domainListFor(directive: string): DomainList | undefined {
  return DIRECTIVES[baseDirective(directive)]?.domains;
}

export function isLoopback(url: string): boolean {
  return URL.canParse(url) && LOOPBACK_HOST.test(new URL(url).hostname);
}

/** Whether a style sheet comes from a font service. Such a sheet only declares fonts, and styles nothing. */
export function servesFonts(url: string): boolean {
  return /font|typekit/i.test(url.replace(/[?#].*/s, ""));
}

/** The entries of a list that enter the policy. */
export function admittedEntries(csp: unknown, list: DomainList): string[] {
  return [...new Set(hostSources(csp, list).map(({ source }) => source))];
}

export function declaresResources(csp: unknown): boolean {
  return hostSources(csp, "resourceDomains").length > 0;
}

/**
 * Whether the server's metadata covers a URL. This only explains a failure; the browser does the blocking.
 */
export function isDeclared(csp: unknown, directive: string, address: string): boolean {
  const list = domainListFor(directive);
  if (!list || !URL.canParse(address)) return false;
  const url = new URL(address);
  return hostSources(csp, list).some(
    ({ scheme, anySubdomain, host, port, path }) =>
      (!scheme || [`${scheme}:`, `${scheme}s:`].includes(url.protocol)) &&
      (anySubdomain ? url.hostname.endsWith(`.${host}`) : url.hostname === host) &&
      (port === "*" || url.port === (["80", "443"].includes(port) ? "" : port)) &&
      (path.endsWith("/") ? url.pathname.startsWith(path) : url.pathname === path),
  );
}

interface HostSource {
  source: string;
  scheme?: string;
  anySubdomain: boolean;
  host: string;
  port: string;
  path: string;
}

function hostSources(csp: unknown, list: DomainList): HostSource[] {
  return listAt(csp, list).flatMap((entry) => {
    const match = typeof entry === "string" ? HOST_SOURCE.exec(entry.trim()) : null;
    if (!match) return [];
    const [source, scheme, wildcard, host = "", port = "", path = "/"] = match;
    return {
      source,
      scheme: scheme?.toLowerCase(),
      anySubdomain: !!wildcard,
      host: host.toLowerCase(),
      port,
      path,
    };
  });
}
