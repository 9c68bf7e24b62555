import { StreamableHTTPClientTransport } from "@modelcontextprotocol/client";
import { toNodeHandler } from "@modelcontextprotocol/node";
import { McpServer as McpServerV1 } from "@modelcontextprotocol/sdk/server/mcp.js";
import { createMcpHandler, McpServer } from "@modelcontextprotocol/server";
import { expect, onTestFinished, test } from "vitest";
import { withSessions } from "../../conformance/servers/sessions.js";
import { listen } from "../driver/listen.fixture";
import { Server } from "./server";

async function connect(handle) {
  const url = new URL(await listen(handle));
  const server = await Server.connect({ kind: "http", open: () => new StreamableHTTPClientTransport(url) });
  onTestFinished(() => server.close());
  return server;
}

function withTools(Sdk, names, calls = []) {
  const server = new Sdk({ name: "test", version: "1" });
  for (const name of names) server.registerTool(name, {}, () => (calls.push(name), { content: [] }));
  return server;
}

async function toolsOf(server) {
  await server.relisting();
  return server.tools.map(({ name }) => name);
}

test("calls that find their session gone share one new session, and are each made once", async () => {
  const [names, calls] = [["a", "b"], []];
  const sessions = withSessions(() => withTools(McpServerV1, names, calls));
  const server = await connect(sessions.handle);
  sessions.forget();
  names.push("c");

  const heard = [];
  await Promise.all([
    server.ask(
      ({ message }) => heard.push(message.method ?? message.result),
      (client, options) => client.callTool({ name: "a" }, options),
    ),
    server.client.callTool({ name: "b" }),
  ]);
  expect(calls.sort()).toEqual(["a", "b"]);
  expect(heard).toEqual(["tools/call", { content: [] }]);
  expect(await toolsOf(server)).toEqual(["a", "b", "c"]);
  expect(sessions.begun).toBe(2);

  sessions.forget();
  await server.client.callTool({ name: "c" });
  expect(sessions.begun).toBe(3);
});

test("gives up on a server that forgets each session at once", async () => {
  const sessions = withSessions(() => withTools(McpServerV1, ["a"]));
  let forgetful = false;
  const server = await connect((request, response) => {
    if (forgetful) sessions.forget();
    return sessions.handle(request, response);
  });
  forgetful = true;
  await expect(server.client.callTool({ name: "a" })).rejects.toMatchObject({ status: 404 });
  expect(sessions.begun).toBe(2);
});

test("follows changes to the tools by subscription, and subscribes again when that breaks off", async () => {
  const names = ["a"];
  const handler = createMcpHandler(() => withTools(McpServer, names), { legacy: "reject" });
  const streams = [];
  const server = await connect((request, response) => {
    if (request.headers["mcp-method"] === "subscriptions/listen") streams.push(response);
    return toNodeHandler(handler)(request, response);
  });
  expect(server.relisting()).toBeUndefined();

  names.push("b");
  handler.notify.toolsChanged();
  await expect.poll(() => toolsOf(server)).toEqual(["a", "b"]);
  names.push("c");
  streams[0].destroy();
  await expect.poll(() => toolsOf(server)).toEqual(["a", "b", "c"]);
  names.push("d");
  handler.notify.toolsChanged();
  await expect.poll(() => toolsOf(server)).toEqual(["a", "b", "c", "d"]);
  expect(streams).toHaveLength(2);
});

test.each([
  ["refuses", (response) => response.writeHead(500).end()],
  ["never confirms", () => {}],
])("connects to a server that %s the subscription", async (_what, answer) => {
  const handle = toNodeHandler(createMcpHandler(() => withTools(McpServer, ["a"])));
  const server = await connect((request, response) =>
    request.headers["mcp-method"] === "subscriptions/listen" ? answer(response) : handle(request, response),
  );
  expect(await toolsOf(server)).toEqual(["a"]);
});
