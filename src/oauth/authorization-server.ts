// Finding and reaching the authorization server that an MCP server names.
import {
  discoverOAuthServerInfo,
  OAuthError,
  type FetchLike,
  type OAuthServerInfo,
  type SdkLogger,
} from "@modelcontextprotocol/client";
import { messageOf } from "../values/error-message";
import { excerpt } from "../values/excerpt";
import { dig } from "../values/json";
import { Secrets } from "../values/secrets";

/** What a server's 401 or 403 says in `WWW-Authenticate` about the credentials that it wants. */
export interface Challenge {
  resourceMetadataUrl?: URL;
  scope?: string;
}

/** Shorter than the 60 s timeout of an MCP request, so that the error blames the authorization server. */
const TIMEOUT_MS = 20_000;

/** A logger that prints nothing. The SDK's default would print the authorization server's text unredacted. */
export const SILENT: SdkLogger = { debug() {}, warn() {} };

/** The `fetch` for OAuth requests. It sends neither cookies nor the user's headers for the MCP server. */
export const fetchFn: FetchLike = (url, init) =>
  fetch(url, {
    ...init,
    credentials: "omit",
    // A form body means a token request. A redirect would carry its code, refresh token or secret elsewhere.
    redirect: init?.body instanceof URLSearchParams ? "error" : init?.redirect,
    signal: AbortSignal.timeout(TIMEOUT_MS),
  });

export async function findAuthorizationServer(
  server: URL,
  { resourceMetadataUrl }: Challenge,
): Promise<OAuthServerInfo> {
  const found = await discoverOAuthServerInfo(server, { resourceMetadataUrl, fetchFn }).catch((error) => {
    throw new Error(
      `The server's OAuth metadata could not be read: ${describeFailure(error, [server.search])}`,
    );
  });
  if (found.authorizationServerMetadata) return found;
  throw new Error(
    found.resourceMetadata?.authorization_servers?.length
      ? `The server names ${excerpt(found.authorizationServerUrl)} as its authorization server, where no OAuth metadata can be read.`
      : "The server does not offer OAuth: it names no authorization server in /.well-known/oauth-protected-resource.",
  );
}

/**
 * Describes an error in words that can end a sentence. An error may quote what was sent, so `secrets`, such
 * as a URL's query, are masked.
 */
export function describeFailure(error: unknown, secrets: (string | undefined)[] = []): string {
  const detail = error instanceof OAuthError ? error.code : dig(error, "cause", "message");
  const message = messageOf(error);
  const text = new Secrets()
    .add(...secrets)
    .hide(detail && detail !== message ? `${message} (${detail})` : message);
  return `${excerpt(text.replace(/\s+/g, " ").replace(/\.$/, ""), 300)}.`;
}
