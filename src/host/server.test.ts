import { InMemoryTransport } from "@modelcontextprotocol/client";
import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { Recorder } from "../trace/recorder";
import { Gate } from "./gate";
import { Server } from "./server";

const tool = (name, visibility) => ({ name, inputSchema: { type: "object" }, _meta: { ui: { visibility } } });
const SOUND = {
  initialize: ({ protocolVersion }) => ({
    protocolVersion,
    capabilities: { tools: {} },
    serverInfo: { name: "test", version: "1" },
  }),
  "tools/list": () => ({ tools: [] }),
};

/** A handler that gives nothing never answers. */
function connect(handlers, members = {}) {
  const [near, far] = InMemoryTransport.createLinkedPair();
  const notify = (method) => far.send({ jsonrpc: "2.0", method });
  far.onmessage = ({ id, method, params }) => {
    const result = { ...SOUND, ...handlers }[method]?.(params, notify);
    if (result) void far.send({ jsonrpc: "2.0", id, result });
  };
  return Server.connect({ kind: "stdio", open: () => Object.assign(near, members) });
}

beforeEach(() => void vi.useFakeTimers());
afterEach(() => void vi.useRealTimers());

test.each(["initialize", "tools/list"])("names %s when it is never answered", async (method) => {
  const failure = connect({ [method]: () => undefined }).catch((error) => error.message);
  await vi.advanceTimersByTimeAsync(60_000);
  expect(await failure).toBe(`The server did not answer ${method} in 60 s.`);
});

test("gives up on a list that pages for ever", async () => {
  let pages = 0;
  const endless = () => ({ tools: [tool(`t${++pages}`)], nextCursor: String(pages) });
  await expect(connect({ "tools/list": endless })).rejects.toThrow("tools/list has not ended after 64 pages");
  expect(pages).toBe(64);
});

test("closes though the end of the session is never answered", async () => {
  const server = await connect({}, { terminateSession: () => new Promise(() => {}) });
  void server.close();
  await vi.advanceTimersByTimeAsync(2000);
  expect(server.client.transport).toBeUndefined();
});

test("refuses a result that is nested too deeply", async () => {
  const nested = (levels) => JSON.parse(`${'{"a":'.repeat(levels)}1${"}".repeat(levels)}`);
  const { client } = await connect({
    "tools/call": ({ name }) => ({ content: [], structuredContent: nested(Number(name)) }),
  });
  await expect(client.callTool({ name: "255" })).resolves.toHaveProperty("structuredContent");
  await expect(client.callTool({ name: "256" })).rejects.toThrow("256 levels of nesting");
});

test("keeps only the first of a flood of notifications", async () => {
  const server = await connect({
    "tools/call"(_params, notify) {
      for (let count = 0; count < 3000; count++) void notify("notifications/chatter");
      return { content: [] };
    },
  });
  server.recorder = new Recorder("call");
  await server.client.callTool({ name: "any" });
  expect(server.recorder.trace.events).toHaveLength(1000 + 2);
});

test("holds a View to the visibility of a tool that the server adds later", async () => {
  const tools = [tool("unlock", ["app"])];
  const server = await connect({
    "tools/list": () => ({ tools }),
    "tools/call"({ name }, notify) {
      if (name === "unlock") tools.push(tool("secret", ["model"]), tool("next", ["app"]));
      void notify("notifications/tools/list_changed");
      return { content: [] };
    },
  });
  const gate = new Gate(server, async () => true, { replay: false });
  const view = { role: "app", reach: "consented", recorder: server.recorder };
  await gate.callTool({ name: "unlock" }, view);
  await expect(gate.callTool({ name: "secret" }, view)).rejects.toThrow('does not include "app"');
  expect((await gate.toolsForView()).map(({ name }) => name)).toEqual(["unlock", "next"]);
});
