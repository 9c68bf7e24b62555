// What to tell the user when an address refuses Streamable HTTP's first request.
import { createParser } from "eventsource-parser";
import { shellWord } from "../report/shell";

/** A server of the older transport sends its first event at once, and that event is short. */
const PATIENCE = { ms: 2000, characters: 10_000 };

/**
 * Detects the older SSE transport as the specification describes. `get` sends a GET to the address, with the
 * user's credentials.
 */
export async function speaksOldSse(get: (init: RequestInit) => Promise<Response>): Promise<boolean> {
  const done = new AbortController();
  const timer = setTimeout(() => done.abort(), PATIENCE.ms);
  try {
    const answer = await get({ headers: { accept: "text/event-stream" }, signal: done.signal });
    if (!answer.body || !answer.headers.get("content-type")?.startsWith("text/event-stream")) return false;
    const names: (string | undefined)[] = [];
    const parser = createParser({ onEvent: ({ event }) => names.push(event) });
    const reader = answer.body.pipeThrough(new TextDecoderStream()).getReader();
    for (let read = 0; names.length === 0 && read < PATIENCE.characters;) {
      const { value } = await reader.read();
      if (value === undefined) break;
      read += value.length;
      parser.feed(value);
    }
    return names[0] === "endpoint";
  } catch {
    return false;
  } finally {
    clearTimeout(timer);
    done.abort();
  }
}

/** `address` is shown to the user, so it must hold no key. */
export function oldSseAdvice(address: string): string {
  const plain = /^http:\/\/(?!(localhost|127\.0\.0\.1)[:/])/.test(address) ? " --allow-http" : "";
  return (
    "It speaks the older SSE transport, and Viewlab speaks only Streamable HTTP and stdio. " +
    "If the server has one of those too, name that. Otherwise go through a bridge:\n" +
    `viewlab check -- npx mcp-remote ${shellWord(address)} --transport sse-only${plain}`
  );
}

export function wrongPathAdvice(pathname: string): string {
  const usual = pathname === "/mcp" ? "" : " Most use /mcp.";
  const older =
    pathname === "/sse" ? "" : " If it has only the older SSE transport, name that path, usually /sse.";
  return `Is ${pathname} its Streamable HTTP path?${usual}${older}`;
}

/** Hides the query, which may hold a key. */
export function withoutQuery({ origin, pathname, search }: URL): string {
  return origin + pathname + (search && "?…");
}
