// Recognises what a project was made with, and how its server is started.
import { existsSync } from "node:fs";
import type { TargetConfig } from "../config/config";
import { dig, stringAt } from "../values/json";

/** How the project's package manager runs a script, and an installed command. */
export interface Commands {
  run: string;
  exec: string;
}

/**
 * The port of each framework's dev server, by package. All three serve MCP at /mcp, and reload by themselves.
 */
const DEV_SERVERS = { skybridge: 3000, "mcp-use": 3000, sunpeak: 8000 };
const TEMPLATE_PORT = 3001;

export function dependsOn(manifest: unknown, name: string): boolean {
  return ["dependencies", "devDependencies"].some((list) => dig(manifest, list, name));
}

/** Recognises the project in the current folder. `manifest` is the content of its `package.json`. */
export function recognise(
  manifest: unknown,
  { run, exec }: Commands,
): { framework: string; target: TargetConfig } | undefined {
  const scripts = Object.entries(dig(manifest, "scripts") ?? {});
  for (const [framework, usualPort] of Object.entries(DEV_SERVERS)) {
    const [name, line] = scripts.find(([, each]) => String(each).includes(`${framework} dev`)) ?? [];
    if (!name || !/^[\w:-]+$/.test(name) || !dependsOn(manifest, framework)) continue;
    const port = /(?:--port[= ]|-p |\bPORT=)(\d+)/.exec(String(line))?.[1] ?? usualPort;
    const webServer = { command: `${run} ${name}`, restart: false, reuseExistingServer: true };
    return { framework, target: { url: `http://localhost:${port}/mcp`, webServer } };
  }
  const isTemplate =
    ["@modelcontextprotocol/ext-apps", "tsx"].every((name) => dependsOn(manifest, name)) &&
    existsSync("main.ts") &&
    stringAt(manifest, "scripts", "build");
  if (!isTemplate) return undefined;
  // The template's `start` script serves while it is still building, so a check could get an earlier build's
  // View.
  const command = `${run} build && ${exec} tsx main.ts`;
  // With this NODE_ENV, the template builds source maps.
  const env = { NODE_ENV: "development", PORT: String(TEMPLATE_PORT) };
  return {
    framework: "the official template",
    target: { url: `http://localhost:${TEMPLATE_PORT}/mcp`, webServer: { command, env } },
  };
}

export function guessTarget(manifest: unknown): TargetConfig {
  const bin = stringAt(manifest, "bin") ?? stringAt(Object.values(dig(manifest, "bin") ?? {}), 0);
  return { command: ["node", bin ?? stringAt(manifest, "main") ?? "server.js"] };
}
