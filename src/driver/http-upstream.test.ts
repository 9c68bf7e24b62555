import { Readable } from "node:stream";
import { expect, test, vi } from "vitest";
import { Secrets } from "../values/secrets";
import { HttpUpstream } from "./http-upstream";
import { listen } from "./listen.fixture";

test.each(["\n\n", "\r\n\r\n"])("limits each event that ends in %j, and not their stream", async (end) => {
  const event = `data: "${"x".repeat(2 ** 20)}"${end}`;
  const server = await listen((_request, response) =>
    Readable.from(Array(70).fill(event)).pipe(response.setHeader("content-type", "text/event-stream")),
  );
  const relay = await listen(
    new HttpUpstream(new URL(server), new Headers(), new Secrets()).routes.requests.http,
  );
  expect((await (await fetch(relay)).arrayBuffer()).byteLength).toBe(70 * event.length);
});

test.each([
  ["tools/call", 1],
  ["subscriptions/listen", 0],
])("when the answer to %s breaks off, it reports a lost server %i times", async (method, times) => {
  const server = await listen((_request, response) =>
    response.setHeader("content-type", "text/event-stream").write(":\n\n", () => response.destroy()),
  );
  const upstream = Object.assign(new HttpUpstream(new URL(server), new Headers(), new Secrets()), {
    onLost: vi.fn(),
  });
  const relay = await listen(upstream.routes.requests.http);
  const answer = fetch(relay, { method: "POST", headers: { "mcp-method": method }, body: "{}" });
  await expect(answer.then((response) => response.text())).rejects.toThrow();
  expect(upstream.onLost).toHaveBeenCalledTimes(times);
});

/** What the relay says once the server has refused `initialize`. `greeting` starts the stream that a GET opens. */
async function adviceAt(path, status, greeting) {
  const server = await listen(({ method, headers }, response) =>
    method === "GET" && greeting && headers["x-key"]
      ? response.setHeader("content-type", "text/event-stream").write(greeting)
      : response.writeHead(status).end(),
  );
  const upstream = new HttpUpstream(new URL(server + path), new Headers({ "x-key": "k" }), new Secrets());
  await fetch(await listen(upstream.routes.requests.http), {
    method: "POST",
    body: '{"method":"initialize"}',
  });
  return upstream.diagnostics().replace(server, "ORIGIN");
}

test.each([400, 404, 405])("tells a server of the older SSE transport that answers %i", async (status) => {
  expect(
    await adviceAt("/events?key=s3cret", status, ": hi\n\nevent: endpoint\ndata: /messages\n\n"),
  ).toMatch(/older SSE transport[^]*mcp-remote 'ORIGIN\/events\?…' --transport sse-only$/);
});

test("takes no other stream for that transport, and does not advise the path that it has tried", async () => {
  expect(await adviceAt("/sse", 404, "data: {}\n\n")).toMatch(/path\? Most use \/mcp\.$/);
  expect(await adviceAt("/mcp", 404)).toMatch(/path\? If it has only the older SSE transport.*\/sse\.$/);
});
