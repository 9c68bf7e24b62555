import { InMemoryTransport } from "@modelcontextprotocol/client";
import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { Recorder } from "../trace/recorder";
import { callTool } from "./call-tool";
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

/** A handler that returns nothing leaves its request unanswered. */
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

test.each([
  [undefined, 15],
  [90, 90],
])("with a callTimeout of %s, a check gives up on a tool after %i s", async (callTimeout, seconds) => {
  const server = await connect({ "tools/list": () => ({ tools: [tool("slow")] }) });
  const gate = new Gate(server, async () => true, { replay: true, callTimeout });
  const [recorder, done] = [new Recorder("call"), vi.fn()];
  void callTool(gate, { tool: tool("slow"), call: { arguments: {} } }, recorder).then(done);
  await vi.advanceTimersByTimeAsync(seconds * 1000 - 1);
  expect(done).not.toHaveBeenCalled();
  await vi.advanceTimersByTimeAsync(1);
  expect(done).toHaveBeenCalledWith({ failure: `No answer in ${seconds} s` });
  expect(recorder.trace.events.at(-1).text).toContain("--call-timeout");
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
  const recorder = new Recorder("call");
  server.listen(recorder);
  await server.client.callTool({ name: "any" });
  expect(recorder.trace.events).toHaveLength(1000 + 2);
});

const callerWith = (reach, replayable = []) => ({
  role: "app",
  reach,
  recorder: new Recorder(reach),
  replayable: new Set(replayable),
});
const kindsIn = ({ recorder }) =>
  recorder.trace.events.map(({ kind, message }) => message?.params?.name ?? kind);

test("each Trace holds its own calls and no other's, also when they overlap or are replayed", async () => {
  let calls = 0;
  const server = await connect({ "tools/call": () => (calls++, { content: [] }) });
  const gate = new Gate(server, async () => true, { replay: true });
  const [one, other, later] = Array.from({ length: 3 }, () => callerWith("consented"));
  await Promise.all([gate.callTool({ name: "a" }, one), gate.callTool({ name: "b" }, other)]);
  await gate.callTool({ name: "a" }, later);
  expect([one, other, later].map(kindsIn)).toEqual([
    ["a", "message"],
    ["b", "message"],
    ["replay", "a", "message"],
  ]);
  expect(calls).toBe(2);
});

test("a mount's new call waits for another mount's open call, but not for its own", async () => {
  const sent = [];
  const server = await connect({ "tools/call": ({ name }) => void sent.push(name) });
  const gate = new Gate(server, async () => true, { replay: true });
  const [one, other] = [callerWith("consented"), callerWith("consented")];
  for (const [name, caller] of [
    ["a", one],
    ["b", other],
    ["c", one],
  ])
    gate.callTool({ name }, caller).catch(() => {});
  await vi.advanceTimersByTimeAsync(1000);
  expect(sent).toEqual(["a", "c"]);
  await vi.advanceTimersByTimeAsync(15_000);
  expect(sent).toEqual(["a", "c", "b"]);
});

test("a sealed mount gets only the answers of the mount that it follows", async () => {
  const gate = new Gate(await connect({ "tools/call": () => ({ content: [] }) }), async () => true, {
    replay: true,
  });
  const [followed, other] = [callerWith("consented"), callerWith("consented")];
  await gate.callTool({ name: "a" }, followed);
  await gate.callTool({ name: "b" }, other);
  const sealed = callerWith("nothing", followed.replayable);
  await expect(gate.callTool({ name: "a" }, sealed)).resolves.toEqual({ content: [] });
  await expect(gate.callTool({ name: "b" }, sealed)).rejects.toThrow("withheld");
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
  const view = callerWith("consented");
  await gate.callTool({ name: "unlock" }, view);
  await expect(gate.callTool({ name: "secret" }, view)).rejects.toThrow('does not include "app"');
  expect((await gate.toolsForView(new Recorder("test"))).map(({ name }) => name)).toEqual(["unlock", "next"]);
});
