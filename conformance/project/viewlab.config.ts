import { defineConfig } from "mcp-viewlab";

export default defineConfig({
  targets: { list: { command: ["node", "../servers/stdio.js", `${process.env.SCRATCH}/server.json`] } },
  rules: { "server/domain": "off", "server/text-fallback": "warning" },
});
