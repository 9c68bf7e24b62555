// Sends a request with a token, and explains why if the server refuses it.
import { extractWWWAuthenticateParams } from "@modelcontextprotocol/client";
import { messageOf } from "../values/error-message";
import { excerpt } from "../values/excerpt";
import type { Secrets } from "../values/secrets";
import type { Challenge } from "./authorization-server";
import { withoutSecrets } from "./without-secrets";

/** Where the tokens for one server come from. */
export interface Credentials {
  /** What error messages call these credentials, such as "your sign-in". */
  name: string;
  token(): Promise<string | undefined>;
  /**
   * Returns a token to try in place of one that was refused, if there is one. Concurrent calls get the same.
   */
  renew(refused: string | undefined, challenge: Challenge): Promise<string | undefined>;
}

/** A server's 401 or 403, in Viewlab's words. The server's own body may quote the token, and is dropped. */
export class Refusal {
  readonly status: number;
  readonly text: string;
  readonly challenge: Challenge & { error?: string };

  constructor(response: Response, cause: string) {
    this.status = response.status;
    this.text = `The server answered HTTP ${response.status}. ${cause}`.trim();
    this.challenge = extractWWWAuthenticateParams(response);
  }
}

/**
 * Sends a request with the user's own headers and the current token, and once more if a 401 leads to a new
 * token. Without `credentials`, only the headers are sent. Each token is added to `secrets`.
 */
export async function sendAuthorized(
  send: (headers: Headers) => Promise<Response>,
  own: Headers,
  secrets: Secrets,
  credentials?: Credentials,
): Promise<Response | Refusal> {
  async function attempt(token?: string): Promise<Response> {
    const headers = new Headers(own);
    if (token) headers.set("authorization", `Bearer ${token}`);
    secrets.add(token);
    const response = await send(headers);
    if (isRefused(response)) void response.body?.cancel().catch(() => {});
    else if (response.status >= 400) return withoutSecrets(response, secrets);
    return response;
  }

  // A server that wants no token is still reached if the stored one cannot be read.
  let token = await credentials
    ?.token()
    .then(sendable)
    .catch(() => undefined);
  let response = await attempt(token);
  if (response.status === 401 && credentials) {
    let renewed: string | undefined;
    try {
      renewed = sendable(await credentials.renew(token, extractWWWAuthenticateParams(response)));
    } catch (error) {
      return new Refusal(response, messageOf(error));
    }
    if (renewed) response = await attempt((token = renewed));
  }
  if (!isRefused(response)) return response;
  const names = [...own.keys()].join(", ");
  const sent = token ? credentials?.name : names && `the headers that you gave (${names})`;
  return new Refusal(response, causeOf(response, sent));
}

function isRefused({ status }: Response): boolean {
  return status === 401 || status === 403;
}

/** Rejects a token that cannot go in a header. `Headers` would too, but its error would quote the token. */
function sendable(token: string | undefined): string | undefined {
  if (token === undefined || /^[ -~]+$/.test(token)) return token;
  throw new Error("The authorization server gave a token that cannot be sent in a header.");
}

function causeOf(response: Response, sent: string | undefined): string {
  if (!sent) return "It got no credentials.";
  const { error, scope } = extractWWWAuthenticateParams(response);
  if (error === "insufficient_scope")
    return `It wants ${scope ? `the scope "${excerpt(scope)}"` : "a wider scope"}, which is missing from ${sent}.`;
  return `It refused ${sent}.`;
}
