import { InMemoryTransport, StreamableHTTPClientTransport } from "@modelcontextprotocol/client";
import { toNodeHandler } from "@modelcontextprotocol/node";
import { createMcpHandler } from "@modelcontextprotocol/server";
import { describe, expect, onTestFinished, test } from "vitest";
import { createAskingServer } from "../../conformance/servers/asking.js";
import { listen } from "../driver/listen.fixture";
import { Recorder } from "../trace/recorder";
import { Answers } from "./answers";
import { Server } from "./server";

const ENDPOINTS = {
  async legacy() {
    const [near, far] = InMemoryTransport.createLinkedPair();
    await createAskingServer().connect(far);
    return { kind: "stdio", open: () => near };
  },
  async modern() {
    const url = new URL(await listen(toNodeHandler(createMcpHandler(createAskingServer))));
    return { kind: "http", open: () => new StreamableHTTPClientTransport(url) };
  },
};

async function connect(era) {
  const server = await Server.connect(await ENDPOINTS[era]());
  onTestFinished(() => server.close());
  expect(server.client.getProtocolEra()).toBe(era);
  return server;
}

const calling = (name, _meta) => (client, options) => client.callTool({ name, _meta }, options);
const outline = (events) =>
  events.map(({ kind, from, message }) => (message ? `${from} ${message.method ?? "reply"}` : kind));

describe.each([
  ["legacy", (method) => ["host tools/call", `server ${method}`, "departure", "host reply", "server reply"]],
  ["modern", () => ["host tools/call", "server reply", "departure", "host tools/call", "server reply"]],
])("in the %s era", (era, exchange) => {
  async function call(name, { role, _meta } = {}) {
    const server = await connect(era);
    const bystander = new Recorder("other");
    server.listen(bystander);
    const events = [];
    const result = await server.ask((event) => events.push(event), calling(name, _meta), role).catch(String);
    expect(bystander.trace.events).toEqual([]);
    return {
      answer: result._meta?.answer,
      events,
      departures: events.filter(({ kind }) => kind === "departure"),
    };
  }

  test("an elicitation is declined, and the result counts as missing", async () => {
    const { answer, events, departures } = await call("elicits");
    expect(answer).toEqual({ action: "decline" });
    expect(outline(events)).toEqual(exchange("elicitation/create"));
    expect(departures).toMatchObject([{ affects: ["result"], missing: true }]);
    expect(departures[0].text).toMatch(/"Pack for rain\?".*declined.*--result/);
  });

  test("in a View's own call, it is an answer that is missing", async () => {
    const { departures } = await call("elicits", { role: "app" });
    expect(departures).toMatchObject([{ affects: ["answers"], missing: true }]);
  });

  test("a server that keeps asking gives one departure", async () => {
    expect((await call("insists")).departures).toHaveLength(1);
  });

  test("sampling gets a placeholder, which is a stand-in unless the tool fails on it", async () => {
    const { answer, events, departures } = await call("samples");
    expect(answer.content.text).toContain("placeholder");
    expect(outline(events)).toEqual(exchange("sampling/createMessage"));
    expect(departures).toEqual([
      { kind: "departure", affects: ["real-result"], text: expect.stringContaining("--result") },
    ]);
    const failed = await call("samples", { _meta: { fails: true } });
    expect(failed.departures[1]).toMatchObject({ affects: ["result"], missing: true });
  });

  test("there are no roots, which is no departure", async () => {
    const { answer, events } = await call("roots");
    expect(answer).toEqual({ roots: [] });
    expect(outline(events)).toEqual(exchange("roots/list").filter((each) => each !== "departure"));
  });

  test("a replayed answer brings the whole exchange and its departure", async () => {
    const answers = new Answers(await connect(era), { keeps: true });
    const attempt = { key: "key", description: "key" };
    const later = new Recorder("later");
    await answers.to(attempt, { role: "model", recorder: new Recorder("first") }, calling("elicits")).answer;
    await answers.to(attempt, { role: "model", recorder: later }, calling("elicits")).answer;
    expect(outline(later.trace.events)).toEqual(["replay", ...exchange("elicitation/create")]);
  });
});

test("in the modern era, calls that overlap each keep their own rounds", async () => {
  const server = await connect("modern");
  const heard = { elicits: [], roots: [] };
  await Promise.all(
    Object.entries(heard).map(([name, events]) => server.ask((event) => events.push(event), calling(name))),
  );
  expect(heard.elicits.flatMap(({ message }) => message?.params?.name ?? [])).toEqual(["elicits", "elicits"]);
  expect(outline(heard.roots)).toEqual([
    "host tools/call",
    "server reply",
    "host tools/call",
    "server reply",
  ]);
});
