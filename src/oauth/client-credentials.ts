import { auth, ClientCredentialsProvider } from "@modelcontextprotocol/client";
import {
  describeFailure,
  fetchFn,
  findAuthorizationServer,
  SILENT,
  type Challenge,
} from "./authorization-server";
import type { Credentials } from "./credentials";

/** An OAuth client that gets its own tokens, with no user. */
export interface ClientAuth {
  clientId: string;
  clientSecret: string;
  /** Scopes, with spaces between them. By default, what the server asks for. */
  scope?: string;
  /** The only authorization server that may get the secret. By default, whichever the server names. */
  issuer?: string;
}

/** Tokens by the client credentials grant. They stay in memory, and the first is fetched when the server asks. */
export function clientCredentials(
  serverUrl: URL,
  { clientId, clientSecret, scope, issuer }: ClientAuth,
): Credentials {
  const provider = new ClientCredentialsProvider({
    clientId,
    clientSecret,
    expectedIssuer: issuer,
    logger: SILENT,
  });
  const token = (): string | undefined => provider.tokens()?.access_token;
  let fetching: Promise<void> | undefined;

  async function fetchToken(challenge: Challenge): Promise<void> {
    // Left to itself the SDK would send the secret to a guessed address if the server offers no OAuth.
    const discovery = await findAuthorizationServer(serverUrl, challenge);
    const informed = Object.assign(provider, { discoveryState: () => discovery });
    await auth(informed, { serverUrl, scope: scope ?? challenge.scope, fetchFn }).catch((error) => {
      throw new Error(
        `The client in "auth" got no token: ${describeFailure(error, [clientSecret, serverUrl.search])}`,
      );
    });
  }

  return {
    name: 'the token of the client in "auth"',
    token: async () => token(),
    async renew(refused, challenge) {
      if (token() === refused)
        await (fetching ??= fetchToken(challenge).finally(() => (fetching = undefined)));
      return token();
    },
  };
}
