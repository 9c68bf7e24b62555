import {
  refreshAuthorization,
  type AuthorizationServerMetadata,
  type OAuthClientInformationMixed,
  type OAuthTokens,
} from "@modelcontextprotocol/client";
import { describeFailure, fetchFn } from "./authorization-server";
import type { Credentials } from "./credentials";

/** The result of signing in to one server: the tokens, and all that is needed to renew them. */
export interface SignIn {
  authorizationServer: string;
  metadata?: AuthorizationServerMetadata;
  /** The name under which the authorization server knows the MCP server. */
  resource?: string;
  client: OAuthClientInformationMixed;
  tokens: OAuthTokens;
}

/** Where one server's sign-in is kept. */
export interface SignInStore {
  read(): Promise<SignIn | undefined>;
  write(signIn: SignIn): Promise<void>;
  /** Runs `work` under a lock that also excludes other processes. */
  exclusively<Value>(work: () => Promise<Value>): Promise<Value>;
}

/** The tokens of a user's sign-in. They are read for each request, since another process may have renewed them. */
export function signedIn(store: SignInStore): Credentials {
  const token = async (): Promise<string | undefined> => (await store.read())?.tokens.access_token;

  async function refresh(refused: string | undefined): Promise<string | undefined> {
    const signIn = await store.read();
    if (!signIn || signIn.tokens.access_token !== refused) return signIn?.tokens.access_token;
    const { authorizationServer, metadata, resource, client, tokens: old } = signIn;
    if (!old.refresh_token) return undefined;
    // Use the authorization server that issued the tokens, even if the MCP server now names another.
    const tokens = await refreshAuthorization(authorizationServer, {
      metadata,
      resource,
      clientInformation: client,
      refreshToken: old.refresh_token,
      fetchFn,
    }).catch((error) => {
      const failure = describeFailure(error, [old.refresh_token, client.client_secret]);
      throw new Error(`It refused your sign-in, which could not be renewed: ${failure}`);
    });
    await store.write({ ...signIn, tokens: { scope: old.scope, ...tokens } });
    return tokens.access_token;
  }

  return {
    name: "your sign-in",
    token,
    async renew(refused) {
      const current = await token();
      if (current === undefined || current !== refused) return current;
      // Where refresh tokens rotate, using one twice ends the whole sign-in.
      return store.exclusively(() => refresh(refused));
    },
  };
}

/** Keeps a sign-in for as long as the page lives. */
export function memoryStore(): SignInStore {
  let kept: SignIn | undefined;
  let lastWork: Promise<unknown> = Promise.resolve();
  return {
    read: async () => kept,
    write: async (signIn) => void (kept = signIn),
    exclusively: (work) => (lastWork = lastWork.then(work, work)) as ReturnType<typeof work>,
  };
}
