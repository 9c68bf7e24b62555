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

/** Less than a request's own 60 s, so that its failure names the authorization server. */
const ANSWER_MS = 20_000;

/** The SDK would print an authorization server's words on the console as they are. */
export const SILENT: SdkLogger = { debug() {}, warn() {} };

/** It carries neither cookies nor the headers that the user gave for the MCP server. */
export const fetchFn: FetchLike = (url, init) =>
  fetch(url, {
    ...init,
    credentials: "omit",
    // A form is a request for a token, and a redirect would carry its code, refresh token or secret elsewhere.
    redirect: init?.body instanceof URLSearchParams ? "error" : init?.redirect,
    signal: AbortSignal.timeout(ANSWER_MS),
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

/** The end of a sentence. An error may quote what was sent, so `secrets`, such as a URL's query, are taken out. */
export function describeFailure(error: unknown, secrets: (string | undefined)[] = []): string {
  const detail = error instanceof OAuthError ? error.code : dig(error, "cause", "message");
  const message = messageOf(error);
  const text = new Secrets()
    .add(...secrets)
    .hide(detail && detail !== message ? `${message} (${detail})` : message);
  return `${excerpt(text.replace(/\s+/g, " ").replace(/\.$/, ""), 300)}.`;
}
