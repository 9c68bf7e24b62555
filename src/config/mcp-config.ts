// Looks up a server by name in the MCP config files of VS Code, Cursor, Claude Desktop and similar hosts.
import { existsSync, readdirSync } from "node:fs";
import { homedir } from "node:os";
import { basename, dirname, join, resolve, sep } from "node:path";
import { parseEnv } from "node:util";
import { getDefaultEnvironment } from "@modelcontextprotocol/client/stdio";
import * as z from "zod";
import { about, readJson, readText } from "../files/files";
import { settingsFolder } from "../files/settings-folder";
import { oldSseAdvice } from "../host/wrong-address";
import { dig, isObject, listAt, stringAt, type JsonObject } from "../values/json";
import type { Secrets } from "../values/secrets";
import type { Source } from "./config";
import { validated } from "./validate";

type ServerSource = Extract<Source, { command: unknown } | { url: unknown }>;

const entrySchema = z
  .object({
    type: z.string(),
    command: z.string(),
    args: z.array(z.coerce.string()),
    env: z.record(z.string(), z.coerce.string().nullable()),
    envFile: z.string(),
    cwd: z.string(),
    url: z.string(),
    headers: z.record(z.string(), z.string()),
  })
  .partial();

/** The project's files, then the user's. */
function usualFiles(folder: string): string[] {
  const settings = settingsFolder();
  return [
    join(folder, ".vscode/mcp.json"),
    join(folder, ".mcp.json"),
    join(folder, ".cursor/mcp.json"),
    join(settings, "Code/User/mcp.json"),
    cursorUserFile(),
    ...[...packagedClaudeFolders(), settings].map((each) => join(each, "Claude/claude_desktop_config.json")),
  ];
}

function cursorUserFile(): string {
  return join(homedir(), ".cursor/mcp.json");
}

/** Windows gives an app from the Microsoft Store a settings folder of its own, which hides the usual one from it. */
function packagedClaudeFolders(): string[] {
  const packages = process.env.LOCALAPPDATA && join(process.env.LOCALAPPDATA, "Packages");
  if (!packages || !existsSync(packages)) return [];
  return readdirSync(packages)
    .filter((name) => name.startsWith("Claude_"))
    .map((name) => join(packages, name, "LocalCache/Roaming"));
}

/**
 * Reads a server from `file`, or else from the first of the usual files that has the name. The `env` of a
 * returned command is its whole environment, since a real host would not pass on the variables of this shell
 * or CI job.
 */
export async function serverNamed(
  name: string,
  folder: string,
  file?: string,
  secrets?: Secrets,
): Promise<ServerSource> {
  const seen: string[] = [];
  for (const path of file ? [file] : usualFiles(folder).filter((usual) => existsSync(usual))) {
    const content = await about(path, () => readJson(path));
    const servers = dig(content, "servers") ?? dig(content, "mcpServers") ?? dig(content, "mcp", "servers");
    const names = isObject(servers) ? Object.keys(servers) : [];
    if (names.includes(name)) {
      const variables = variablesOf(path, content, folder, secrets);
      return about(`${path}: ${name}`, () => sourceOf(dig(servers, name), variables));
    }
    seen.push(`${path} has ${names.join(", ") || "none"}.`);
  }
  const looked = seen.length > 0 ? seen : [`None of these exists: ${usualFiles(folder).join(", ")}.`];
  const advice = file ? [] : ["Name another file with --mcp-config."];
  throw new Error([`There is no server "${name}".`, ...looked, ...advice].join(" "));
}

interface Variables {
  workspace: string;
  expand(text: string): string;
}

async function sourceOf(entry: unknown, { workspace, expand }: Variables): Promise<ServerSource> {
  const expanded = JSON.parse(JSON.stringify(entry), (_key, value: unknown) =>
    typeof value === "string" ? expand(value) : value,
  );
  const {
    type,
    command,
    args = [],
    env = {},
    envFile,
    cwd = ".",
    url,
    headers,
  } = validated(entrySchema, expanded);
  // The address is not shown, since a variable may have put a key anywhere in it.
  if (type === "sse") throw new Error(oldSseAdvice("URL"));
  if (url) return { url, headers };
  if (!command) throw new Error("It has neither a command nor a url.");
  const fromFile =
    envFile && (await about(envFile, async () => parseEnv(await readText(resolve(workspace, envFile)))));
  // A null takes an inherited variable away.
  const own = Object.fromEntries(Object.entries(env).map(([key, value]) => [key, value ?? undefined]));
  return {
    command: [command, ...args],
    env: { ...getDefaultEnvironment(), ...fromFile, ...own },
    cwd: resolve(workspace, cwd),
  };
}

function variablesOf(path: string, content: unknown, folder: string, secrets?: Secrets): Variables {
  const parent = dirname(resolve(path));
  const portable = basename(path) === ".mcp.json";
  const inEditorFolder = [".vscode", ".cursor"].includes(basename(parent));
  const inProject = inEditorFolder && resolve(path) !== cursorUserFile();
  const workspace = portable ? parent : inProject ? dirname(parent) : resolve(folder);
  // Claude Desktop passes its strings on as they are.
  if (!portable && !inEditorFolder && dig(content, "mcpServers"))
    return { workspace, expand: (text) => text };

  const fixed: JsonObject = {
    workspaceFolder: workspace,
    workspaceFolderBasename: basename(workspace),
    cwd: workspace,
    userHome: homedir(),
    pathSeparator: sep,
    "/": sep,
  };
  const inputs = [...listAt(content, "inputs"), ...listAt(content, "mcp", "inputs")];

  function valueOf(placeholder: string, name: string): string {
    const known = stringAt(fixed, name);
    if (known !== undefined) return known;
    if (name.startsWith("env:")) return process.env[name.slice(4)] ?? "";
    const id = /^input:(.+)/.exec(name)?.[1];
    if (id) {
      const input = inputs.find((each) => dig(each, "id") === id);
      const variable = `VIEWLAB_INPUT_${id.replace(/\W/g, "_").toUpperCase()}`;
      const value = fromEnvironment(placeholder, variable, stringAt(input, "default"));
      if (dig(input, "password") === true) secrets?.add(value);
      return value;
    }
    const [, variable, fallback] = /^(\w+)(?::-(.*))?$/.exec(name) ?? [];
    return portable && variable ? fromEnvironment(placeholder, variable, fallback) : placeholder;
  }
  return { workspace, expand: (text) => text.replace(/\$\{([^}]+)\}/g, valueOf) };
}

function fromEnvironment(placeholder: string, variable: string, fallback?: string): string {
  const value = process.env[variable] ?? fallback;
  if (value === undefined)
    throw new Error(`It needs ${placeholder}. Set the environment variable ${variable}.`);
  return value;
}
