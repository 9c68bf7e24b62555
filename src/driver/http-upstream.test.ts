import { Readable } from "node:stream";
import { expect, test, vi } from "vitest";
import { HttpUpstream } from "./http-upstream";
import { listen } from "./listen.fixture";

test.each(["\n\n", "\r\n\r\n"])("limits each event that ends in %j, and not their stream", async (end) => {
  const event = `data: "${"x".repeat(2 ** 20)}"${end}`;
  const server = await listen((_request, response) =>
    Readable.from(Array(70).fill(event)).pipe(response.setHeader("content-type", "text/event-stream")),
  );
  const relay = await listen(new HttpUpstream(new URL(server), new Headers()).routes.requests.http);
  expect((await (await fetch(relay)).arrayBuffer()).byteLength).toBe(70 * event.length);
});

test.each([
  ["tools/call", 1],
  ["subscriptions/listen", 0],
])("when the answer to %s breaks off, it reports a lost server %i times", async (method, times) => {
  const server = await listen((_request, response) =>
    response.setHeader("content-type", "text/event-stream").write(":\n\n", () => response.destroy()),
  );
  const upstream = Object.assign(new HttpUpstream(new URL(server), new Headers()), { onLost: vi.fn() });
  const relay = await listen(upstream.routes.requests.http);
  const answer = fetch(relay, { method: "POST", headers: { "mcp-method": method }, body: "{}" });
  await expect(answer.then((response) => response.text())).rejects.toThrow();
  expect(upstream.onLost).toHaveBeenCalledTimes(times);
});
