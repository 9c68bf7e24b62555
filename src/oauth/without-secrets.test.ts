import { expect, test } from "vitest";
import { Secrets } from "../values/secrets";
import { withoutSecrets } from "./without-secrets";

test("a secret is taken out wherever the chunks end", async () => {
  const bytes = new TextEncoder().encode("😀 s3cret-token is bad: s3cret-token");
  for (let cut = 0; cut <= bytes.length; cut++) {
    const body = ReadableStream.from([bytes.slice(0, cut), bytes.slice(cut)]);
    const masked = withoutSecrets(new Response(body, { status: 500 }), new Secrets().add("s3cret-token"));
    expect([masked.status, await masked.text()]).toEqual([500, "😀 [secret] is bad: [secret]"]);
  }
});

test("a short stand-in for a secret leaves the words alone", async () => {
  expect(await withoutSecrets(new Response("the latest"), new Secrets().add("test")).text()).toBe(
    "the latest",
  );
});

test("an error page without end is cut off", async () => {
  const endless = new ReadableStream({ pull: (stream) => stream.enqueue(new Uint8Array(100_000).fill(32)) });
  expect(await withoutSecrets(new Response(endless), new Secrets()).text()).toHaveLength(1_000_000);
});
