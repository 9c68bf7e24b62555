import { tryParse } from "../values/json";
import type { Secrets } from "../values/secrets";

/** The most characters of an error page that are read. */
const MAX_LENGTH = 1_000_000;

/**
 * Masks secrets in an error response. It may quote the token or the URL, which Viewlab's page must not learn.
 */
export function withoutSecrets(response: Response, secrets: Secrets): Response {
  if (!response.body) return response;
  let text = "";
  function hidden(): string {
    const json = tryParse(text);
    if (json === undefined) return secrets.hide(text);
    const safe = secrets.hideIn(json);
    return safe === json ? text : JSON.stringify(safe);
  }
  const hiding = new TransformStream<string, string>({
    transform(chunk, controller) {
      if ((text += chunk).length < MAX_LENGTH) return;
      controller.enqueue(hidden());
      controller.terminate();
    },
    flush: (controller) => controller.enqueue(hidden()),
  });
  const body = response.body
    .pipeThrough(new TextDecoderStream())
    .pipeThrough(hiding)
    .pipeThrough(new TextEncoderStream());
  return new Response(body, { status: response.status, headers: response.headers });
}
