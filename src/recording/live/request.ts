import { Secrets } from "../../values/secrets";
import { describeRefusal, shareableError } from "../provider-error";

const PROBE_TIMEOUT_MS = 3000;
/** Fetch options that send no cookies or referrer, and keep the exchange out of the cache. */
const PRIVATE_REQUEST = { credentials: "omit", referrerPolicy: "no-referrer", cache: "no-store" } as const;

/**
 * Posts to a model's endpoint, without following redirects, which could carry the key elsewhere. Any failure
 * becomes an error that says what to do, and holds no key.
 */
export async function post(url: URL, init: RequestInit, key: string): Promise<Response> {
  // The platform's own message would repeat the key.
  if (/[^ -~]/.test(key)) throw new Error("The key holds a character that no key has. Paste it again.");
  let response: Response;
  try {
    response = await fetch(url, { ...init, ...PRIVATE_REQUEST, method: "POST", redirect: "manual" });
  } catch (error) {
    init.signal?.throwIfAborted();
    throw new Error(await whyNoResponse(url), { cause: error });
  }
  if (response.ok) return response;
  // A browser hides a redirect's status.
  if (response.status < 400)
    throw new Error(
      `${url.origin} redirects, and the key goes only where you send it. Enter the final address.`,
    );
  const refusal = describeRefusal(response.status, await response.text().catch(() => ""));
  throw new Error(`${advice(response, url)} (${shareableError(refusal, new Secrets().add(key))})`);
}

function advice({ status, headers }: Response, url: URL): string {
  if (status === 401) return "The endpoint did not accept the key.";
  if (status === 403) return "The endpoint does not allow this key, model or page.";
  if (status === 404) return `There is no such model, or nothing at ${url.origin}${url.pathname}.`;
  if (status >= 500) return "The endpoint failed. Try again later.";
  if (status !== 429) return "The endpoint refused the request.";
  const seconds = Number(headers.get("retry-after"));
  return `A rate limit or quota is used up. Try again ${seconds > 0 ? `in ${Math.ceil(seconds)} s` : "later"}.`;
}

/**
 * A browser reports a CORS refusal just like an unreachable address. A `no-cors` request tells them apart.
 */
async function whyNoResponse({ origin, pathname }: URL): Promise<string> {
  try {
    await fetch(origin + pathname, {
      ...PRIVATE_REQUEST,
      method: "HEAD",
      mode: "no-cors",
      signal: AbortSignal.timeout(PROBE_TIMEOUT_MS),
    });
  } catch {
    return `${origin} cannot be reached. Check the base URL, and that the server is running.`;
  }
  return (
    `${origin} is up, but gave no answer that this page may read: it refuses CORS, or dropped the connection. ` +
    "Allow this page's origin there (for Ollama, in OLLAMA_ORIGINS), or use viewlab record."
  );
}
