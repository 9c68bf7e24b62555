/** Anything shorter is a stand-in such as "test", and taking it out would garble ordinary words. */
const MIN_LENGTH = 8;

/** A server's error page may quote the token that it got, and the page's text ends up in Traces and Reports. */
export function withoutSecret(response: Response, secret: string | undefined): Response {
  if (!response.body || !secret || secret.length < MIN_LENGTH) return response;
  // The end of each chunk is held back, since the secret may go on in the next.
  let held = "";
  const masking = new TransformStream<string, string>({
    transform(chunk, controller) {
      const text = (held + chunk).replaceAll(secret, "[secret]");
      controller.enqueue(text.slice(0, -secret.length));
      held = text.slice(-secret.length);
    },
    flush: (controller) => controller.enqueue(held),
  });
  const body = response.body
    .pipeThrough(new TextDecoderStream())
    .pipeThrough(masking)
    .pipeThrough(new TextEncoderStream());
  return new Response(body, { status: response.status, headers: response.headers });
}
