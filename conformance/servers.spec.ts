import { randomUUID } from "node:crypto";
import { toNodeHandler } from "@modelcontextprotocol/node";
import { StreamableHTTPServerTransport } from "@modelcontextprotocol/sdk/server/streamableHttp.js";
import { createMcpHandler, McpServer } from "@modelcontextprotocol/server";
import { expect } from "@playwright/test";
import { z } from "zod";
import { createAskingServer } from "./servers/asking.js";
import { createServerV1, createServerV2 } from "./servers/specimen.js";
import { descendantsOf, isRunning } from "./support/processes";
import { check, finished, start, stdio, test } from "./support/viewlab";
import { SOUND_HTML, verdictsByTool } from "./support/views-server";

const ONE_RULE = ["--rule", "result/renders"];
const node = (script) => ["--", process.execPath, "-e", script];

for (const flavour of ["v1", "v2", "modern-only"]) {
  test(`talks to a ${flavour} server over stdio`, async ({ server }) => {
    const { rulesThat, code } = await check(...ONE_RULE, ...stdio(server({ paged: true }), flavour));
    expect(rulesThat("pass")).toEqual(["result/renders"]);
    expect(code).toBe(0);
  });
}

test("talks to a 1.x server over HTTP, says that it shows Views, and ends its session", async ({
  server,
  listen,
}) => {
  const mcp = await createServerV1(server({}));
  let ended = false;
  const transport = new StreamableHTTPServerTransport({
    sessionIdGenerator: randomUUID,
    onsessionclosed: () => (ended = true),
  });
  await mcp.connect(transport);
  const origin = await listen((request, response) => transport.handleRequest(request, response));

  expect((await check(...ONE_RULE, `${origin}/mcp`)).rulesThat("pass")).toEqual(["result/renders"]);
  expect(mcp.getClientCapabilities().extensions).toEqual({
    "io.modelcontextprotocol/ui": { mimeTypes: ["text/html;profile=mcp-app"] },
  });
  expect(ended).toBe(true);
});

test("talks to a modern-only server over HTTP, with a header that stays out of the output", async ({
  server,
  listen,
}) => {
  const path = server({});
  const handle = toNodeHandler(createMcpHandler(() => createServerV2(path), { legacy: "reject" }));
  const origin = await listen((request, response) =>
    request.headers.authorization === "Bearer s3cret"
      ? handle(request, response)
      : response.writeHead(401).end(),
  );

  const refused = await check(origin);
  expect(refused.stderr).toMatch(/HTTP 401\. It got no credentials\.\n.*or give --header/);
  expect(refused.code).toBe(2);

  const { rulesThat, stdout, stderr } = await check(
    ...ONE_RULE,
    "--header",
    "Authorization: Bearer s3cret",
    origin,
  );
  expect(rulesThat("pass")).toEqual(["result/renders"]);
  expect(stdout + stderr).not.toContain("s3cret");
});

test("mirrors into headers the arguments that a schema marks so", async ({ listen }) => {
  const inputSchema = z.object({ region: z.string().meta({ "x-mcp-header": "Region" }) });
  const regions = [];
  const handler = createMcpHandler(() => {
    const mcp = new McpServer({ name: "regional", version: "1" });
    const _meta = { ui: { resourceUri: "ui://view" } };
    mcp.registerTool("show", { inputSchema, _meta }, ({ region }) => (regions.push(region), { content: [] }));
    mcp.registerResource("view", "ui://view", {}, ({ href }) => ({
      contents: [{ uri: href, mimeType: "text/html;profile=mcp-app", text: SOUND_HTML }],
    }));
    return mcp;
  });
  await check(
    ...ONE_RULE,
    "--allow-calls",
    "--args",
    '{"region":"Île"}',
    await listen(toNodeHandler(handler)),
  );
  expect(regions).toEqual(["Île"]);
});

test("answers a server that asks for input, and cannot tell where it has declined", async ({ listen }) => {
  const url = await listen(toNodeHandler(createMcpHandler(createAskingServer)));
  const rules = ["result/renders", "server/text-fallback"];
  const { report, code } = await check("--rule", rules.join(), "--no-traces", "--all-tools", url);
  for (const rule of rules)
    expect(verdictsByTool(report, rule)).toEqual({
      elicits: expect.stringMatching(/^unknown: The server asked the user "Pack for rain\?".*--result/),
      samples: "pass",
      roots: "pass",
    });
  expect(code).toBe(2);
});

test("does not carry headers along a redirect to another origin", async ({ listen }) => {
  const reached = [];
  const elsewhere = await listen((request, response) => response.end(String(reached.push(request.url))));
  const origin = await listen((_request, response) => response.writeHead(307, { location: elsewhere }).end());
  const { stderr } = await check("--header", "X-Key: s3cret", origin);
  expect(stderr).toContain(`It redirects to ${elsewhere}`);
  expect(reached).toEqual([]);
});

test("names the cause when a server cannot be used", async ({ server, listen }) => {
  const hangsUp = await listen((request) => request.destroy());
  const cases = [
    [["--", "no-such-server"], /could not be started: there is no command "no-such-server"/],
    [
      node('console.error("API_KEY is not set\\x1b[2J"); process.exit(7)'),
      /API_KEY is not set\\u001b[^]*exited with code 7/,
    ],
    [[hangsUp], /cannot be reached/],
  ];
  for (const [target, message] of cases) {
    const { stderr, code } = await check(...target);
    expect(stderr).toMatch(message);
    expect(code).toBe(2);
  }
  const noViews = await check(...stdio(server({ tool: { _meta: {} } })));
  expect(noViews.stderr).toContain("no UI tools: none of look-up, save-list, model-only, show-list sets");
  const crashed = await check(...stdio(server({ crash: "Out of cheese" })));
  expect(crashed.report.aborted).toBe("The server exited with code 3.");
  expect(crashed.stderr).toContain("Out of cheese");
  expect([noViews.code, crashed.code]).toEqual([2, 2]);
});

for (const signal of ["SIGINT", "SIGTERM", undefined]) {
  test(`leaves no process behind after ${signal ?? "a whole run"}`, async ({ server }) => {
    test.skip(process.platform !== "linux", "It reads /proc.");
    const stubborn = `trap '' TERM; sleep 100 & node conformance/servers/stdio.js ${server({})}; sleep 100`;
    const child = start("check", "--", "sh", "-c", stubborn);
    await new Promise((resolve) => child.stderr.once("readable", resolve));
    const started = descendantsOf(child.pid);
    expect(started.length).toBeGreaterThan(4);

    if (signal) child.kill(signal);
    expect((await finished(child)).code).toBe(signal ? 2 : 0);
    await expect.poll(() => started.filter(isRunning)).toEqual([]);
  });
}
