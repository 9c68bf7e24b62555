// The entry of an .mcpb bundle. The build names the app, and puts its View beside this file.
import { serveStdio } from "@modelcontextprotocol/server/stdio";
import { exampleNamed } from "../apps/examples";
import { startExample } from "../driver/serve-example";

declare const BUNDLED_APP: string;

serveStdio(
  await startExample(exampleNamed(BUNDLED_APP), new URL(/* @vite-ignore */ "./view.html", import.meta.url)),
);
