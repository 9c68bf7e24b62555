import { join } from "node:path";
import { getDefaultEnvironment } from "@modelcontextprotocol/client/stdio";
import { afterEach, expect, test, vi } from "vitest";
import { asWindowsSavesIt, folderWith } from "../files/folder.fixture";
import { serverNamed } from "./mcp-config";

afterEach(() => vi.unstubAllEnvs());

function machineWith(files) {
  const folder = folderWith(files);
  for (const variable of ["HOME", "APPDATA", "LOCALAPPDATA"]) vi.stubEnv(variable, folder);
  return folder;
}

test("reads VS Code's file, with its comments, variables and envFile", async () => {
  const folder = machineWith({
    ".env": "A=from the file\r\nB=overridden\r\n",
    ".vscode/mcp.json": asWindowsSavesIt(`{
      // Ours.
      "inputs": [{ "id": "api-key" }, { "id": "region", "default": "eu" }],
      "servers": { "app": {
        "command": "node", "args": ["\${workspaceFolder}/server.js", "\${input:region}"], "envFile": ".env",
        "env": { "B": "\${input:api-key}", "C": 1, "D": null, "E": "\${env:SHADE}" },
      }, },
    }`),
  });
  await expect(serverNamed("app", folder)).rejects.toThrow(
    "Set the environment variable VIEWLAB_INPUT_API_KEY",
  );
  vi.stubEnv("VIEWLAB_INPUT_API_KEY", "k");
  vi.stubEnv("SHADE", "blue");
  expect(await serverNamed("app", folder)).toStrictEqual({
    command: ["node", `${folder}/server.js`, "eu"],
    env: { ...getDefaultEnvironment(), A: "from the file", B: "k", C: "1", D: undefined, E: "blue" },
    cwd: folder,
  });
});

test("reads Claude Desktop's file where it lies, and leaves its strings alone", async () => {
  const settings = process.platform === "darwin" ? "Library/Application Support/" : "";
  const folder = machineWith({
    [`${settings}Claude/claude_desktop_config.json`]: {
      mcpServers: { app: { command: "sh", args: ["-c", "${cwd}"] } },
    },
    ".vscode/mcp.json": { servers: { other: {} } },
  });
  expect((await serverNamed("app", folder)).command).toEqual(["sh", "-c", "${cwd}"]);
  await expect(serverNamed("ap", folder)).rejects.toThrow(
    /no server "ap".*mcp.json has other.*config.json has app/,
  );
});

test("prefers the file of Claude Desktop from the Microsoft Store to one that an older install has left", async () => {
  const naming = (command) => ({ mcpServers: { app: { command } } });
  const folder = machineWith({
    "Claude/claude_desktop_config.json": naming("old"),
    "Packages/Another_1/LocalCache/Roaming/Claude/claude_desktop_config.json": naming("foreign"),
    "Packages/Claude_pzs8sxrjxfjjc/LocalCache/Roaming/Claude/claude_desktop_config.json": naming("store"),
  });
  expect((await serverNamed("app", folder)).command).toEqual(["store"]);
});

test("reads Cursor's files for the project and the user, with their variables", async () => {
  vi.stubEnv("SHADE", "blue");
  const entry = (command) => ({ command, args: ["${workspaceFolder}", "${env:SHADE}"] });
  const home = machineWith({
    ".cursor/mcp.json": { mcpServers: { app: entry("user"), other: entry("user") } },
    "project/.cursor/mcp.json": { mcpServers: { app: entry("project") } },
  });
  const project = join(home, "project");
  expect((await serverNamed("app", project)).command).toEqual(["project", project, "blue"]);
  expect((await serverNamed("other", project)).command).toEqual(["user", project, "blue"]);
  expect((await serverNamed("app", home, join(project, ".cursor/mcp.json"))).cwd).toBe(project);
});

test("reads an HTTP server from .mcp.json", async () => {
  vi.stubEnv("TOKEN", "t");
  const app = {
    type: "http",
    url: "${UNSET_BASE:-http://localhost:1}/mcp",
    headers: { Authorization: "Bearer ${TOKEN}" },
  };
  expect(await serverNamed("app", machineWith({ ".mcp.json": { mcpServers: { app } } }))).toEqual({
    url: "http://localhost:1/mcp",
    headers: { Authorization: "Bearer t" },
  });
});

test.each([
  [{ servers: { app: { type: "sse", url: "http://localhost:1" } } }, "mcp-remote URL --transport sse-only"],
  [{ servers: { app: {} } }, "neither a command nor a url"],
  [{ servers: { app: { command: "a", args: "s3cret" } } }, "app: args: Invalid input: expected array"],
  [{ servers: { app: { command: "a", envFile: "gone.env" } } }, "gone.env: There is no such file"],
  ['{\n"servers": { "key": s3cret }}', "invalid symbol at line 2, column 21"],
])("refuses %j, and quotes no value", async (content, message) => {
  const folder = machineWith({ "mcp.json": content });
  const error = await serverNamed("app", folder, join(folder, "mcp.json")).catch((thrown) => thrown);
  expect(error.message).toContain(message);
  expect(error.message).not.toContain("s3cret");
});
