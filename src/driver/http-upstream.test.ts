import { once } from "node:events";
import { createServer } from "node:http";
import { Readable } from "node:stream";
import { expect, onTestFinished, test } from "vitest";
import { HttpUpstream } from "./http-upstream";

async function listen(handler) {
  const server = createServer(handler).listen(0, "127.0.0.1");
  onTestFinished(() => server.close().closeAllConnections());
  await once(server, "listening");
  return new URL(`http://127.0.0.1:${server.address().port}`);
}

test.each(["\n\n", "\r\n\r\n"])("limits each event that ends in %j, and not their stream", async (end) => {
  const event = `data: "${"x".repeat(2 ** 20)}"${end}`;
  const server = await listen((_request, response) =>
    Readable.from(Array(70).fill(event)).pipe(response.setHeader("content-type", "text/event-stream")),
  );
  const relay = await listen(new HttpUpstream(server, new Headers()).routes.requests.http);
  expect((await (await fetch(relay)).arrayBuffer()).byteLength).toBe(70 * event.length);
});
