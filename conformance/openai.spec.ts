// Apps that were written for ChatGPT, or for mcp-ui, before there were MCP Apps.
import { readFileSync } from "node:fs";
import { mergeTests } from "@playwright/test";
import { expect, test as fixture } from "mcp-viewlab/playwright";
import { check, SPECIMEN_DATA, SPECIMENS, stdio, test as support } from "./support/viewlab";
import { SOUND_HTML, verdictsByTool, viewsServer } from "./support/views-server";

const test = mergeTests(fixture, support);
const VIEW = `${SPECIMENS}/views/openai.html`;
const HTML = readFileSync(VIEW, "utf8");
const LEGACY = {
  view: "openai.html",
  tool: { _meta: { "openai/outputTemplate": "ui://specimen/view.html" } },
  content: { mimeType: "text/html+skybridge" },
};

test("an app for ChatGPT works under chatgpt, and gets one finding under another host", async ({
  server,
}) => {
  const target = stdio(server(LEGACY));
  const inChatGpt = await check("--host", "chatgpt", "--no-traces", ...target);
  expect([inChatGpt.code, inChatGpt.rulesThat("unknown")]).toEqual([0, []]);
  expect(inChatGpt.rulesThat("pass")).toEqual(expect.arrayContaining(["result/renders", "context/theme"]));
  expect(inChatGpt.rulesThat("inapplicable")).toContain("handshake/completes");

  const elsewhere = await check("--no-traces", ...target);
  expect([elsewhere.code, elsewhere.causes()]).toEqual([1, ["server/resource"]]);
  expect(elsewhere.said("server/resource")).toMatch(
    /written for ChatGPT.*outputTemplate.*skybridge.*To port it/,
  );

  const bare = await check(VIEW, ...SPECIMEN_DATA, "--no-traces");
  expect([bare.code, bare.causes()]).toEqual([1, ["handshake/completes"]]);
  expect(bare.said("handshake/completes")).toContain("window.openai, which only ChatGPT provides");
});

test("under chatgpt a fault is found, and a View that is late with its handshake still gets its data", async ({
  listen,
}) => {
  const late = SOUND_HTML.replace(
    /post\(\{\s+id: "init"[^;]*;/,
    (call) => `window.openai; setTimeout(() => { ${call} }, 1500);`,
  );
  const views = {
    readsOnce: HTML.replace('addEventListener("openai:set_globals", draw);', ""),
    silent: "<p>Hello</p>",
    late,
  };
  const { report } = await check(
    "--host",
    "chatgpt",
    "--rule",
    "result/renders,result/uses-data,handshake/completes",
    "--no-traces",
    await listen(viewsServer(views)),
  );
  expect(verdictsByTool(report, "handshake/completes")).toEqual({
    readsOnce: expect.stringMatching(/^inapplicable/),
    silent: expect.stringMatching(/^fail/),
    late: "pass",
  });
  expect(verdictsByTool(report, "result/uses-data")).toMatchObject({
    readsOnce: expect.stringMatching(/^fail/),
    late: "pass",
  });
});

test("its calls are the session's, and its state outlives a remount", async ({ mountView, server }) => {
  const view = await mountView({
    target: { command: stdio(server(LEGACY)).slice(1) },
    host: "chatgpt",
    args: { title: "Picnic" },
  });
  await expect(view.frame.getByRole("heading")).toHaveText("Picnic");
  await view.frame.getByRole("button", { name: "Count: 0" }).click();
  await view.frame.getByRole("button", { name: "Ask" }).click();
  await expect
    .poll(() => view.messages({ method: "ui/message" }))
    .toMatchObject([{ params: { content: [{ text: "Got 1" }] } }]);
  await view.changeContext({ theme: "dark" });
  await expect(view.frame.locator("html")).toHaveCSS("color-scheme", "dark");
  await view.remount();
  await expect(view.frame.getByRole("button", { name: "Count: 1" })).toBeVisible();
});

test("openai/widgetCSP counts under chatgpt", async ({ mountView, server, listen }) => {
  const api = await listen((_request, response) =>
    response.setHeader("access-control-allow-origin", "*").end("Reached"),
  );
  const content = { ...LEGACY.content, _meta: { "openai/widgetCSP": { connect_domains: [api] } } };
  const view = await mountView({
    target: { command: stdio(server({ ...LEGACY, content })).slice(1) },
    host: "chatgpt",
  });
  expect(
    await view.frame.locator("html").evaluate(async (_root, url) => (await fetch(url)).text(), api),
  ).toBe("Reached");
});

test("a server that embeds its View in the result is told so", async ({ server }) => {
  const resource = { uri: "ui://specimen/embedded", mimeType: "text/html", text: "<p>Hello</p>" };
  const { code, report } = await check(
    ...stdio(server({ tool: { _meta: {} }, result: { content: [{ type: "resource", resource }] } })),
  );
  expect([code, report.aborted]).toEqual([2, expect.stringMatching(/"show-list" embeds its View.*mcp-ui/)]);
});
