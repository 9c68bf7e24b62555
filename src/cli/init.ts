import { existsSync } from "node:fs";
import { dirname, join, relative, resolve, sep } from "node:path";
import { Command } from "commander";
import { name as packageName } from "../../package.json";
import type { Source } from "../config/config";
import { about, readJson, writeWhole } from "../files/files";
import { findConfig } from "../setup/load-config";
import { resolveSource, sourceOf, TARGET_HELP } from "../setup/sources";
import { dig, stringAt } from "../values/json";
import { typedTarget } from "./job-options";
import { print, warn } from "./output";
import { configTemplate, PACKAGE_MANAGERS, workflowTemplate, type Project } from "./templates";

export const initCommand = new Command("init")
  .description("write a config, and a GitHub Actions workflow that checks each pull request")
  .argument("[target...]", TARGET_HELP)
  .option("--mcp-config <file>", "where to look up server:NAME")
  .action(async (words: string[], { mcpConfig }: { mcpConfig?: string }) => {
    const manifest = existsSync("package.json")
      ? await about("package.json", () => readJson("package.json"))
      : undefined;
    const source = words.length > 0 ? sourceOf({ ...typedTarget(words), mcpConfig }) : guessSource(manifest);
    // An HTML file may be one that the build has yet to write.
    if (!("html" in source)) await resolveSource(source);

    const folders = foldersUpToRepository();
    const root = folders.at(-1) ?? ".";
    const wroteConfig = await create(findConfig() ?? "viewlab.config.ts", configTemplate(source));
    await create(
      relative(".", join(root, ".github/workflows/viewlab.yml")),
      workflowTemplate(describeProject(folders, manifest, source)),
    );

    if (wroteConfig && words.length === 0)
      warn("You named no target, so the config's is a guess. Look it over.");
    if ("url" in source) warn("If CI must start that server, add a step for it to the workflow.");
    if (!["devDependencies", "dependencies"].some((list) => dig(manifest, list, packageName)))
      warn(
        `The workflow runs this project's own Viewlab, so add ${packageName} to devDependencies in package.json.`,
      );
    await print('Run "viewlab check" to try it, then commit both files.\n');
  });

/** What is there already is the user's. */
async function create(path: string, text: string): Promise<boolean> {
  const isNew = !existsSync(path);
  if (isNew) await writeWhole(path, text);
  await print(isNew ? `Wrote ${path}\n` : `Kept ${path}, which was there already\n`);
  return isNew;
}

function guessSource(manifest: unknown): Source {
  const bin = stringAt(manifest, "bin") ?? stringAt(Object.values(dig(manifest, "bin") ?? {}), 0);
  return { command: ["node", bin ?? stringAt(manifest, "main") ?? "server.js"] };
}

/** From the current folder to the root of its repository. Outside one, the current folder alone. */
function foldersUpToRepository(): string[] {
  const folders = [resolve()];
  for (let folder = resolve(); !existsSync(join(folder, ".git")); folders.push((folder = dirname(folder)))) {
    if (dirname(folder) === folder) return [resolve()];
  }
  return folders;
}

function describeProject(folders: string[], manifest: unknown, source: Source): Project {
  const fromRoot = (folder: string): string => relative(folders.at(-1) ?? ".", folder).replaceAll(sep, "/");
  // In a workspace the lock file lies further up.
  const [locked] = folders.flatMap((folder) =>
    PACKAGE_MANAGERS.filter(({ lockFile }) => existsSync(join(folder, lockFile))).map((manager) => ({
      manager,
      folder: fromRoot(folder),
    })),
  );
  return {
    folder: fromRoot("."),
    locked,
    builds: !("example" in source) && dig(manifest, "scripts", "build") !== undefined,
  };
}
