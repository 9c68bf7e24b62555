import { existsSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import type { Jiti } from "jiti";
import type { Config } from "../config/config";
import { parseConfig } from "../config/validate";
import { mockWith, type Msw } from "../driver/mock";
import { about, readJson, readText } from "../files/files";
import type { Mock } from "../host/mocks";
import { dig } from "../values/json";

const FILE_NAMES = ["ts", "mts", "js", "mjs", "json"].map((extension) => `viewlab.config.${extension}`);

export interface LoadedConfig {
  config: Config;
  /** The folder that the config's paths are relative to. */
  folder: string;
  /** Absent if there is no config. */
  path?: string;
  mock?: Mock;
}

export function findConfig(folder = "."): string | undefined {
  const found = FILE_NAMES.map((name) => join(folder, name)).filter((path) => existsSync(path));
  if (found.length > 1)
    throw new Error(`There are several configs: ${found.join(", ")}. Keep one, or choose with --config.`);
  return found[0];
}

/** The config at a path, by default the current folder's. With `false`, or if there is none, it is empty. */
export async function loadConfig(path: string | false | undefined = findConfig()): Promise<LoadedConfig> {
  if (!path) return { config: {}, folder: "." };
  const place = { path, folder: dirname(path) };
  return about(path, async () => {
    if (!/\.m?[jt]s$/i.test(path)) return { ...place, config: parseConfig(await readJson(path)) };
    const filename = resolve(path);
    const source = await readText(path);
    const loader = await loaderAt(filename);
    const module = await loader.evalModule(source, { filename, async: true, forceTranspile: true });
    const config = parseConfig(await dig(module, "default"));
    // Use the project's own copy of msw, since that copy made the handlers.
    const mock = config.handlers?.length
      ? mockWith(await loader.import<Msw>("msw"), config.handlers)
      : undefined;
    return { ...place, config, mock };
  });
}

async function loaderAt(filename: string): Promise<Jiti> {
  const { createJiti } = await import("jiti/static");
  // So that a config can import the package even where only the command is installed.
  const virtualModules = { "mcp-viewlab": await import("../library") };
  return createJiti(filename, { virtualModules, fsCache: false, interopDefault: false });
}
