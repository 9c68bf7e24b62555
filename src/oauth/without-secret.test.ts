import { expect, test } from "vitest";
import { withoutSecret } from "./without-secret";

test("a secret is taken out wherever the chunks end", async () => {
  const bytes = new TextEncoder().encode("😀 s3cret-token is bad: s3cret-token");
  for (let cut = 0; cut <= bytes.length; cut++) {
    const body = ReadableStream.from([bytes.slice(0, cut), bytes.slice(cut)]);
    const masked = withoutSecret(new Response(body, { status: 500 }), "s3cret-token");
    expect([masked.status, await masked.text()]).toEqual([500, "😀 [secret] is bad: [secret]"]);
  }
});

test("a short stand-in for a secret leaves the words alone", async () => {
  expect(await withoutSecret(new Response("the latest"), "test").text()).toBe("the latest");
});
