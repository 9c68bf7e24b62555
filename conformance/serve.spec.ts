import { execSync } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { request } from "node:http";
import { unpackExtension } from "@anthropic-ai/mcpb";
import { Client, StreamableHTTPClientTransport } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { expect } from "@playwright/test";
import { EXAMPLE_NAMES, EXAMPLES } from "../src/apps/examples";
import { ERAS, test } from "./support/apps";
import { THOROUGH_ONLY } from "./support/thorough";
import { finished, start, viewlab } from "./support/viewlab";

/** Makes the call of the app's default recording, and reads the View that goes with it. */
async function expectWorkingApp(name, transport, era = "legacy") {
  const client = new Client({ name: "spec", version: "1" }, { versionNegotiation: { mode: ERAS[era] } });
  await client.connect(transport);
  try {
    expect(client.getProtocolEra()).toBe(era);
    const [call] = JSON.parse(
      readFileSync(`recordings/${name}/${EXAMPLES[name].defaultRecording}.json`, "utf8"),
    ).calls;
    const result = await client.callTool({ name: call.name, arguments: call.arguments });
    expect(result.isError).toBeFalsy();
    expect(result.content).not.toEqual([]);

    const { tools } = await client.listTools();
    const uri = tools.find((tool) => tool.name === call.name)._meta.ui.resourceUri;
    const { contents } = await client.readResource({ uri });
    expect(contents[0].text === readFileSync(`dist/site/apps/${name}.html`, "utf8")).toBe(true);
    return tools.map((tool) => tool.name);
  } finally {
    await client.close();
  }
}

for (const name of EXAMPLE_NAMES) {
  for (const era of Object.keys(ERAS)) {
    test(`serves ${name} to a ${era} client over stdio and HTTP`, async ({ serve }) => {
      const args = ["dist/viewlab.js", "serve", name];
      await expectWorkingApp(name, new StdioClientTransport({ command: process.execPath, args }), era);
      await expectWorkingApp(name, new StreamableHTTPClientTransport(await serve(name)), era);
    });
  }
}

test("each bundle runs once unpacked, as its manifest says", THOROUGH_ONLY, async () => {
  execSync("npx tsx build/bundles.ts");
  for (const name of EXAMPLE_NAMES) {
    const outputDir = test.info().outputPath(name);
    await unpackExtension({ mcpbPath: `dist/bundles/viewlab-${name}.mcpb`, outputDir, silent: true });
    const manifest = JSON.parse(readFileSync(`${outputDir}/manifest.json`, "utf8"));
    const { command, args } = manifest.server.mcp_config;
    // Node may read the bundle's folder alone, so nothing can come from this repository's node_modules.
    const flag = process.allowedNodeEnvironmentFlags.has("--permission")
      ? "--permission"
      : "--experimental-permission";
    const confined = [flag, `--allow-fs-read=${outputDir}/*`, "--no-warnings"];
    const transport = new StdioClientTransport({
      command,
      args: [...confined, ...args.map((arg) => arg.replace("${__dirname}", outputDir))],
    });
    expect(await expectWorkingApp(name, transport)).toEqual(manifest.tools.map((tool) => tool.name));
  }
});

test("the HTTP server refuses a foreign Host or Origin", async ({ serve }) => {
  const url = await serve("mermaid");
  const statusWith = async (headers, path = url.pathname) => {
    const json = { "content-type": "application/json", accept: "application/json, text/event-stream" };
    const sent = request(url, { method: "POST", path, headers: { ...json, ...headers } });
    const [response] = await once(sent.end('{"jsonrpc":"2.0","id":1,"method":"tools/list"}'), "response");
    return response.resume().statusCode;
  };
  expect(await statusWith({ origin: "http://localhost:5173" })).toBe(200);
  expect(await statusWith({ host: "rebound.example" })).toBe(403);
  expect(await statusWith({ origin: "https://other.example" })).toBe(403);
  expect(await statusWith({ origin: "null" })).toBe(403);
  expect(await statusWith({}, "/")).toBe(404);
});

test("the stdio server prints nothing of its own, and ends with its input", async () => {
  const child = start("serve", "mermaid");
  child.stdin.end();
  expect(await finished(child)).toEqual({ stdout: "", stderr: "", code: 0 });
});

test("says what is wrong with an app or a port", async ({ serve }) => {
  const { port } = await serve("mermaid");
  for (const [args, message] of [
    [["plantuml"], "There is no plantuml. Choose from: "],
    [["mermaid", "--http", "web"], "a whole number from 0 to 65535"],
    [["mermaid", "--http", port], `Port ${port}: Another program is listening there.`],
  ]) {
    expect(await viewlab("serve", ...args)).toMatchObject({
      code: 2,
      stderr: expect.stringContaining(message),
    });
  }
});
