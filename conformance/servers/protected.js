// An MCP server behind OAuth, with a real authorization server beside it.
import { generateKeyPairSync, randomUUID } from "node:crypto";
import { text } from "node:stream/consumers";
import Provider from "oidc-provider";
import MemoryAdapter from "oidc-provider/lib/adapters/memory_adapter.js";
import { withCors } from "./cors.js";

export const CI_CLIENT = { clientId: "ci", clientSecret: "s3cret-of-ci" };
const SCOPES = ["read", "write"];
const CONSENT_PAGE = `<!doctype html><title>Sign in</title>
  <form method="post"><button name="allow">Allow</button><button name="deny">Deny</button></form>`;
const KEY = generateKeyPairSync("rsa", { modulusLength: 2048 }).privateKey.export({ format: "jwk" });

/**
 * Puts `handle` behind tokens. `listen` serves a handler on loopback and gives its origin. With `lets`, a request
 * may do without a token.
 */
export async function protect(listen, handle, { registers = true, clients = [], lets = () => false } = {}) {
  const issuer = await listen(withCors((request, response) => authorize(request, response)));
  const origin = await listen(withCors((request, response) => guard(request, response)));
  const provider = new Provider(issuer, configuration(registers, clients));
  const expired = new Set();
  const server = {
    url: `${origin}/mcp`,
    issuer,
    provider,
    /** The scope that a token needs. */
    scope: "read",
    /** Every token that was issued, and the grant type of each request for one. */
    tokens: [],
    grants: [],
    expireTokens: () => server.tokens.forEach((token) => expired.add(token)),
  };
  provider.on("grant.success", ({ oidc, body }) => {
    server.grants.push(oidc.params.grant_type);
    server.tokens.push(...[body.access_token, body.refresh_token].filter(Boolean));
  });

  async function authorize(request, response) {
    if (!request.url.startsWith("/interaction/")) return provider.callback()(request, response);
    if (request.method === "GET") return response.setHeader("content-type", "text/html").end(CONSENT_PAGE);
    const { params } = await provider.interactionDetails(request, response);
    if ((await text(request)).startsWith("deny")) {
      const denial = { error: "access_denied", error_description: "<b>No</b> thanks" };
      return provider.interactionFinished(request, response, denial);
    }
    const grant = new provider.Grant({ accountId: "ada", clientId: params.client_id });
    grant.addOIDCScope(params.scope);
    grant.addResourceScope(params.resource, params.scope);
    const result = { login: { accountId: "ada" }, consent: { grantId: await grant.save() } };
    return provider.interactionFinished(request, response, result);
  }

  async function guard(request, response) {
    if (request.url === "/metadata")
      return response.end(JSON.stringify({ resource: server.url, authorization_servers: [issuer] }));
    const given = request.headers.authorization?.replace("Bearer ", "");
    const token =
      given && ((await provider.AccessToken.find(given)) ?? (await provider.ClientCredentials.find(given)));
    const valid = token?.aud === server.url && !expired.has(given);
    if (lets(request) || (valid && token.scopes.has(server.scope))) return handle(request, response);
    const error = valid ? 'error="insufficient_scope", ' : "";
    const challenge = `Bearer ${error}scope="${server.scope}", resource_metadata="${origin}/metadata"`;
    // Some servers do quote the token that they refuse.
    response.writeHead(valid ? 403 : 401, { "www-authenticate": challenge }).end(`Refused: ${given}`);
  }
  return server;
}

function configuration(registers, clients) {
  const ci = {
    client_id: CI_CLIENT.clientId,
    client_secret: CI_CLIENT.clientSecret,
    grant_types: ["client_credentials"],
    response_types: [],
  };
  const lasting = ["AccessToken", "ClientCredentials", "Grant", "Interaction", "RefreshToken", "Session"];
  return {
    // The default itself would print a warning that it is not for production.
    adapter: class extends MemoryAdapter {},
    clients: [ci, ...clients],
    scopes: ["offline_access", ...SCOPES],
    features: {
      devInteractions: { enabled: false },
      clientCredentials: { enabled: true },
      registration: { enabled: registers },
      resourceIndicators: { getResourceServerInfo: () => ({ scope: SCOPES.join(" ") }) },
    },
    // A refresh token that is used a second time ends the whole grant.
    rotateRefreshToken: true,
    findAccount: (_context, accountId) => ({ accountId, claims: () => ({ sub: accountId }) }),
    jwks: { keys: [KEY] },
    cookies: { keys: [randomUUID()] },
    ttl: Object.fromEntries(lasting.map((kind) => [kind, 3600])),
  };
}

/** Does what a user does in a browser, and gives the address to which that would be sent back. */
export async function answerSignIn(address, choice = "allow") {
  const cookies = new Map();
  let url = new URL(address);
  while (url.origin === new URL(address).origin) {
    const form = url.pathname.startsWith("/interaction/") && { method: "POST", body: choice };
    const headers = { cookie: [...cookies.values()].join("; ") };
    const response = await fetch(url, { ...form, headers, redirect: "manual" });
    for (const cookie of response.headers.getSetCookie())
      cookies.set(cookie.split("=")[0], cookie.split(";")[0]);
    if (!response.headers.has("location")) throw new Error(await response.text());
    url = new URL(response.headers.get("location"), url);
  }
  return url;
}
