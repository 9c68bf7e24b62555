/** The accessors of `document.cookie`. The map holds each cookie's `name=value` under its name. */
export function cookieJar(cookies: Map<string, string>): { get(): string; set(value: unknown): void } {
  return {
    get: () => [...cookies.values()].join("; "),
    set(value) {
      const text = String(value);
      const [pair = ""] = text.split(";");
      const [name = ""] = pair.trim().split("=");
      if (hasExpired(text)) cookies.delete(name);
      else cookies.set(name, pair.trim());
    },
  };
}

/** `Max-Age` takes precedence over `Expires`, as RFC 6265 says. */
function hasExpired(cookie: string): boolean {
  const maxAge = /;\s*max-age=(-?\d+)/i.exec(cookie)?.[1];
  if (maxAge) return Number(maxAge) <= 0;
  return Date.parse(/;\s*expires=([^;]+)/i.exec(cookie)?.[1] ?? "") < Date.now();
}
