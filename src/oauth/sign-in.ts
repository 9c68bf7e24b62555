// The authorization code flow. How the user gets to the address and back is the caller's business.
import {
  auth,
  computeScopeUnion,
  validateAuthorizationResponseIssuer,
  type OAuthClientProvider,
  type StoredOAuthClientInformation,
  type StoredOAuthTokens,
} from "@modelcontextprotocol/client";
import { isLoopback } from "../profiles/csp";
import { excerpt } from "../values/excerpt";
import {
  describeFailure,
  fetchFn,
  findAuthorizationServer,
  SILENT,
  type Challenge,
} from "./authorization-server";
import type { SignInStore } from "./signed-in";

export interface SignInRequest {
  server: URL;
  store: SignInStore;
  challenge: Challenge;
  redirectUrl: string;
  /** A client that the user has registered. Without one, Viewlab registers itself. */
  client?: { id: string; secret?: string };
  /** By default, what the server asks for. The scopes of an earlier sign-in are kept. */
  scope?: string;
}

export interface PendingSignIn {
  /** Where the user signs in. */
  address: URL;
  /** Whether a visit to the redirect address answers this sign-in. Anybody can send a browser there. */
  isAnsweredBy(query: URLSearchParams): boolean;
  /** Gets the tokens, and stores them. */
  finish(query: URLSearchParams): Promise<void>;
}

/**
 * The authorization server accepts only clients that were registered by hand. Callers add their own advice.
 */
export class ClientNeededError extends Error {
  constructor() {
    super("The authorization server does not let clients register themselves.");
  }
}

export async function beginSignIn(request: SignInRequest): Promise<PendingSignIn> {
  const {
    server: serverUrl,
    store,
    challenge,
    redirectUrl,
    client: given,
    scope: wanted = challenge.scope,
  } = request;
  const discovery = await findAuthorizationServer(serverUrl, challenge);
  const metadata = discovery.authorizationServerMetadata;
  if (!given && !metadata?.registration_endpoint) throw new ClientNeededError();

  // A new sign-in also replaces one that cannot be read.
  const earlier = await store.read().catch(() => undefined);
  const scope = wanted && computeScopeUnion(earlier?.tokens.scope, wanted);
  const state = crypto.randomUUID();
  const kept: {
    client?: StoredOAuthClientInformation;
    resource?: string;
    verifier?: string;
    address?: URL;
    tokens?: StoredOAuthTokens;
  } = { client: given && { client_id: given.id, client_secret: given.secret } };
  const provider: OAuthClientProvider = {
    redirectUrl,
    clientMetadata: {
      client_name: "Viewlab",
      redirect_uris: [redirectUrl],
      grant_types: ["authorization_code", "refresh_token"],
      response_types: ["code"],
      token_endpoint_auth_method: "none",
    },
    sdkLogger: SILENT,
    state: () => state,
    discoveryState: () => discovery,
    clientInformation: () => kept.client,
    saveClientInformation: (client) => void (kept.client = client),
    saveResourceUrl: (resource) => void (kept.resource = resource),
    codeVerifier: () => kept.verifier ?? "",
    saveCodeVerifier: (verifier) => void (kept.verifier = verifier),
    redirectToAuthorization: (address) => void (kept.address = address),
    tokens: () => undefined,
    // An authorization server need not name the scopes if it grants those that were asked for.
    saveTokens: (tokens) =>
      void (kept.tokens = { scope: kept.address?.searchParams.get("scope") ?? undefined, ...tokens }),
  };
  const failure = (error: unknown): Error =>
    new Error(`Signing in failed: ${describeFailure(error, [kept.client?.client_secret, serverUrl.search])}`);

  await auth(provider, { serverUrl, scope, fetchFn }).catch((error) => Promise.reject(failure(error)));
  const { address } = kept;
  // The address comes from a server, and another scheme could start a program or run a script in the playground.
  if (address?.protocol !== "https:" && !(address?.protocol === "http:" && isLoopback(address.href)))
    throw new Error(
      `The sign-in page must use HTTPS or be on loopback, and is at ${excerpt(metadata?.authorization_endpoint)}.`,
    );

  async function exchange(query: URLSearchParams): Promise<void> {
    const [authorizationCode, iss] = [query.get("code"), query.get("iss") ?? undefined];
    if (!authorizationCode) {
      // The reason is shown only if it comes from the authorization server that was asked.
      validateAuthorizationResponseIssuer({
        iss,
        expectedIssuer: metadata?.issuer,
        issParameterSupported: false,
      });
      const reason = [query.get("error"), query.get("error_description")].filter(Boolean).join(": ");
      throw new Error(reason || "The authorization server sent neither a code nor an error");
    }
    await auth(provider, { serverUrl, authorizationCode, iss, fetchFn });
    const { client, resource, tokens } = kept;
    if (!client || !tokens) throw new Error("The authorization server gave no token");
    const signIn = {
      authorizationServer: discovery.authorizationServerUrl,
      metadata,
      resource,
      client,
      tokens,
    };
    await store.exclusively(() => store.write(signIn));
  }

  return {
    address,
    isAnsweredBy: (query) => query.get("state") === state,
    finish: (query) => exchange(query).catch((error) => Promise.reject(failure(error))),
  };
}
