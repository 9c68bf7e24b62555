import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { ERAS, test as base } from "./apps";

export async function connect(transport, era = "legacy") {
  const client = new Client({ name: "spec", version: "1" }, { versionNegotiation: { mode: ERAS[era] } });
  await client.connect(transport);
  return client;
}

export function render(client, ir, embedFonts) {
  return client.callTool({ name: "render", arguments: { ir, embedFonts } });
}

/** Returns a result's SVG, whether it is inline or behind a resource link. */
export async function svgOf(client, { content: [block] }) {
  return block.text ?? (await client.readResource({ uri: block.uri })).contents[0].text;
}

export const test = base.extend({
  /** A client of `viewlab serve architecture`, over stdio. */
  client: [
    // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's dependencies from this pattern.
    async ({}, use) => {
      const args = ["dist/viewlab.js", "serve", "architecture"];
      const client = await connect(new StdioClientTransport({ command: process.execPath, args }));
      await use(client);
      await client.close();
    },
    { scope: "worker" },
  ],
});
