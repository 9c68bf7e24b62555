import { readFileSync } from "node:fs";
import { request } from "node:http";
import { text } from "node:stream/consumers";
import { expect } from "@playwright/test";
import WebSocket from "ws";
import { atLeast } from "./support/thorough";
import { check, SOUND_VIEW, SPECIMENS, start, stdio, test } from "./support/viewlab";

const linesOf = (path) => readFileSync(path, "utf8").split("\n").filter(Boolean);
const namesIn = (log) => linesOf(log).map((line) => line.split(" ")[0]);

test("calls a tool that is not read-only only with consent, and then once", async ({ server, write }) => {
  const log = write("calls.log", "");
  const target = stdio(server({ log, tool: { annotations: {} } }));

  const refused = await check(...target);
  expect(refused.code).toBe(2);
  expect(refused.rulesThat("fail")).toEqual([]);
  expect(refused.rulesThat("pass")).toEqual(
    expect.arrayContaining(["handshake/completes", "partials/no-errors"]),
  );
  expect(refused.rulesThat("unknown")).toEqual(expect.arrayContaining(["result/renders", "size/settles"]));
  expect(refused.said("result/renders")).toContain("--allow-calls");

  expect(
    (await check("--result", `@${SPECIMENS}/result.json`, ...atLeast("server", "result"), ...target)).code,
  ).toBe(0);
  expect(namesIn(log)).toEqual([]);

  expect((await check("--allow-call", "show-list", ...target)).code).toBe(0);
  expect(namesIn(log)).toEqual(["show-list"]);
});

test("forwards nothing that a partial or a click provokes, nor a model-only tool", async ({
  server,
  write,
}) => {
  const log = write("calls.log", "");
  const { rulesThat } = await check("--allow-calls", ...stdio(server({ log, view: "saves.html" })));
  expect(rulesThat("fail")).toContain("partials/no-side-effects");
  expect(linesOf(log).filter((line) => !line.startsWith("show-list"))).toEqual(['save-list {"final":true}']);
});

test("answers all that a View may ask, and calls the View's own tools", async ({ server }) => {
  const { said, rulesThat } = await check(
    ...atLeast("runtime/no-errors", "result/renders", "protocol"),
    ...stdio(server({ view: "asks-everything.html" })),
  );
  expect(said("runtime/no-errors")).toBe("");
  expect(rulesThat("pass")).toContain("result/renders");
  expect(said("protocol/valid-messages")).toContain("Its result for tools/call is invalid: content is");
});

test.describe("a View's own traffic", () => {
  let [api, writes, reads] = ["", [], 0];
  const declaring = (origin) => ({ _meta: { ui: { csp: { connectDomains: [origin] } } } });

  test.beforeEach(async ({ listen }) => {
    [writes, reads] = [[], 0];
    api = await listen(async (incoming, response) => {
      if (incoming.method === "POST") writes.push(await text(incoming));
      else reads++;
      response.writeHead(200, { "access-control-allow-origin": "*" }).end("ok");
    });
  });

  test("needs consent to write, and writes once", async ({ server }) => {
    const target = [
      "--args",
      JSON.stringify({ api }),
      ...stdio(server({ view: "fetches.html", listing: declaring(api) })),
    ];
    const refused = await check(...target);
    expect(refused.report.unconsented).toEqual([`POST ${api}`]);
    // Its backend is on loopback, and it catches no failed request, which is found without any write.
    const failing = ["sandbox/local-addresses", "protocol/survives-refusal"];
    expect([refused.code, refused.rulesThat("fail"), writes]).toEqual([2, failing, []]);

    const allowed = await check("--allow-calls", "--offline", ...target);
    expect(allowed.rulesThat("pass")).toEqual(
      expect.arrayContaining(["result/renders", "partials/converges"]),
    );
    expect(writes).toEqual(["by fetch", "by XHR"]);
  });

  test("reaches no origin that only the listing declares, when the content item has metadata", async ({
    server,
  }) => {
    const spec = {
      view: "fetches.html",
      listing: declaring(api),
      content: declaring("https://other.invalid"),
    };
    const { causes, said } = await check(
      "--allow-calls",
      "--args",
      JSON.stringify({ api }),
      ...atLeast("sandbox", "runtime/no-errors", "result/renders"),
      ...stdio(server(spec)),
    );
    expect(causes()).toEqual(["sandbox/csp"]);
    expect(said("sandbox/csp")).toContain(`Add "${api}" to _meta.ui.csp.connectDomains`);
    expect([reads, writes]).toEqual([0, []]);
  });

  test("is unknown, not failed, when --offline blocks it", async ({ server }) => {
    const remote = "https://api.invalid";
    const spec = { view: "fetches.html", content: declaring(remote) };
    const { rulesThat, said, code } = await check(
      "--offline",
      "--args",
      JSON.stringify({ api: remote }),
      ...stdio(server(spec)),
    );
    expect(rulesThat("fail")).toEqual([]);
    expect(said("result/renders")).toContain("--offline blocks");
    expect(code).toBe(2);
  });
});

test("does not blame a View for a result that Viewlab made up", async ({ write }) => {
  const needsData = readFileSync(SOUND_VIEW, "utf8").replace(
    '"Done."',
    "event.data.params.structuredContent.summary",
  );
  const { rulesThat, said } = await check(write("view.html", needsData));
  expect(rulesThat("fail")).toEqual([]);
  expect(said("runtime/no-errors")).toContain("give a real one with --result");
});

test("opens the relay only to its own page", async ({ server }) => {
  const child = start("open", ...stdio(server({})));
  try {
    const url = new URL(
      /http\S+/.exec(await new Promise((resolve) => child.stdout.once("data", resolve)))[0],
    );
    const token = url.hash.replace("#token=", "");
    const opens = (offered, headers) =>
      new Promise((resolve) => {
        const socket = new WebSocket(`ws://${url.host}/relay/stdio?token=${offered}`, { headers });
        socket.on("open", () => resolve(true, socket.close())).on("error", () => resolve(false));
      });

    expect(await opens(token, { origin: url.origin })).toBe(true);
    expect(await opens("x".repeat(token.length), { origin: url.origin })).toBe(false);
    expect(await opens(token, { origin: "null" })).toBe(false);
    expect(await opens(token, { origin: "http://other.invalid" })).toBe(false);
    expect(await opens(token, { host: "rebound.invalid" })).toBe(false);
    const page = await new Promise((resolve) =>
      request(url, { headers: { host: "rebound.invalid" } }, resolve).end(),
    );
    expect(page.statusCode).toBe(403);
  } finally {
    child.kill();
  }
});
