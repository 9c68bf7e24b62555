// Packs each built-in app as `dist/bundles/viewlab-<name>.mcpb`. The site must be built first.
import { copyFile, mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { packExtension } from "@anthropic-ai/mcpb";
import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { build, mergeConfig } from "vite";
import { engines, license, version } from "../package.json";
import { EXAMPLE_NAMES, EXAMPLES, viewPathOf, type ExampleName } from "../src/apps/examples";
import { nodeProgram } from "./node-program";

const ENTRY = "server.mjs";

/** Asks the built server for its tools, so that the manifest always matches the server. */
async function toolsOf(serverFile: string): Promise<{ name: string; description?: string }[]> {
  const client = new Client({ name: "viewlab-build", version });
  await client.connect(new StdioClientTransport({ command: process.execPath, args: [serverFile] }));
  const { tools } = await client.listTools().finally(() => client.close());
  return tools.map(({ name, description }) => ({ name, description }));
}

async function manifestOf(name: ExampleName, folder: string): Promise<object> {
  return {
    manifest_version: "0.3",
    name: `viewlab-${name}`,
    display_name: `Viewlab ${EXAMPLES[name].title}`,
    version,
    description: EXAMPLES[name].description,
    author: { name: "The Viewlab authors" },
    license,
    server: {
      type: "node",
      entry_point: ENTRY,
      mcp_config: { command: "node", args: [`\${__dirname}/${ENTRY}`] },
    },
    tools: await toolsOf(join(folder, ENTRY)),
    compatibility: { runtimes: engines },
  };
}

async function pack(name: ExampleName, folder: string): Promise<void> {
  // The list of apps imports each app on demand, so the apps that this bundle never starts can be left out.
  const otherApps = EXAMPLE_NAMES.filter((other) => other !== name).map(
    (other) => new RegExp(`^\\./${other}/`),
  );
  await build(
    mergeConfig(nodeProgram({ [ENTRY]: "src/cli/bundled-server.ts" }, { split: false }), {
      configFile: false,
      logLevel: "warn",
      define: { BUNDLED_APP: JSON.stringify(name) },
      build: { outDir: folder, rolldownOptions: { external: otherApps } },
    }),
  );
  await copyFile(join("dist/site", viewPathOf(name)), join(folder, "view.html"));
  await copyFile(`dist/site/apps/${name}.licenses.md`, join(folder, "view.licenses.md"));
  await copyFile("LICENSE", join(folder, "LICENSE"));
  await writeFile(join(folder, "manifest.json"), JSON.stringify(await manifestOf(name, folder), null, 2));

  const outputPath = `dist/bundles/viewlab-${name}.mcpb`;
  if (!(await packExtension({ extensionPath: folder, outputPath, silent: true })))
    throw new Error(`${outputPath} could not be packed.`);
  console.log(outputPath);
}

for (const name of EXAMPLE_NAMES) {
  const folder = await mkdtemp(join(tmpdir(), "viewlab-bundle-"));
  await pack(name, folder).finally(() => rm(folder, { recursive: true }));
}
