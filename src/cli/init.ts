import { existsSync } from "node:fs";
import { dirname, join, relative, resolve, sep } from "node:path";
import { Command } from "commander";
import { name as packageName } from "../../package.json";
import type { TargetConfig } from "../config/config";
import { about, readJson, readText, writeAtomically } from "../files/files";
import { dependsOn, guessTarget, recognise } from "../setup/frameworks";
import { findConfig } from "../setup/load-config";
import { parseHeaders, resolveSource, sourceOf, TARGET_HELP } from "../setup/sources";
import { dig } from "../values/json";
import { Secrets } from "../values/secrets";
import { repeatable, typedTarget } from "./job-options";
import { print, warn } from "./output";
import { targetCode } from "./target-code";
import { configTemplate, NPM, PACKAGE_MANAGERS, workflowTemplate, type Project } from "./templates";

export const initCommand = new Command("init")
  .description("write a config, and a GitHub Actions workflow that checks each pull request")
  .argument("[target...]", `${TARGET_HELP} (default: what the project's package.json suggests)`)
  .option("--header <'K: V'>", "send this header to an HTTP server (repeatable)", repeatable)
  .option("--mcp-config <file>", "where to look up server:NAME")
  .action(init);

async function init(words: string[], options: { header?: string[]; mcpConfig?: string }): Promise<void> {
  const manifest = existsSync("package.json")
    ? await about("package.json", () => readJson("package.json"))
    : undefined;
  const folders = foldersUpToRepository();
  const place = placeIn(folders);
  const found = words.length === 0 ? recognise(manifest, place.manager) : undefined;
  const named = words.length > 0 ? sourceOf({ ...typedTarget(words), ...options }) : undefined;
  const target = withHeaders(named ?? found?.target ?? guessTarget(manifest), options.header);
  const secrets = new Secrets().addVariables(process.env);
  // An HTML file may be one that the build has yet to write.
  if (!("html" in target)) await resolveSource(target, ".", [], secrets);
  const code = targetCode(target, secrets, process.env);

  if (found) await print(`This project is made with ${found.framework}.\n`);
  const wroteConfig = await create(findConfig() ?? "viewlab.config.ts", configTemplate(code));
  const builds = !found && !("example" in target) && dig(manifest, "scripts", "build") !== undefined;
  await create(
    await workflowPath(folders.at(-1) ?? ".", place.folder),
    workflowTemplate({ ...place, builds, variables: code.variables }),
  );

  if (wroteConfig && !named && !found) warn("You named no target, so the config's is a guess. Look it over.");
  if (wroteConfig && code.variables.length > 0)
    warn(
      `Secrets stay out of the config. Set ${code.variables.join(", ")} in your shell, and as a secret of the repository.`,
    );
  if ("url" in target && !target.webServer)
    warn('To have Viewlab start that server, give the target webServer: { command: "…" }.');
  if (!dependsOn(manifest, packageName))
    warn(
      `The workflow runs this project's own Viewlab, so add ${packageName} to devDependencies in package.json.`,
    );
  await print('Run "viewlab check" to try it, then commit both files.\n');
}

function withHeaders(target: TargetConfig, lines?: string[]): TargetConfig {
  if (!lines) return target;
  if (!("url" in target)) throw new Error("--header is for a target that is given by its URL.");
  return { ...target, headers: Object.fromEntries(parseHeaders({}, lines)) };
}

/**
 * Writes a file unless it exists, so that the user's own is never overwritten. Returns whether it was
 * written.
 */
async function create(path: string, text: string): Promise<boolean> {
  const isNew = !existsSync(path);
  if (isNew) await writeAtomically(path, text);
  await print(isNew ? `Wrote ${path}\n` : `Kept ${path}, which was there already\n`);
  return isNew;
}

/** A second package of a repository gets a workflow of its own. */
async function workflowPath(root: string, folder: string): Promise<string> {
  const pathOf = (name: string): string => relative(".", join(root, `.github/workflows/${name}.yml`));
  const usual = pathOf("viewlab");
  if (!folder || !existsSync(usual)) return usual;
  const words = (await about(usual, () => readText(usual))).split(/[\s"']+/);
  return words.includes(folder) ? usual : pathOf(`viewlab-${folder.replace(/[^\w.-]+/g, "-")}`);
}

/**
 * Lists the folders from the current one up to the repository's root. Outside a repository, only the current
 * one.
 */
function foldersUpToRepository(): string[] {
  const folders = [resolve()];
  for (let folder = resolve(); !existsSync(join(folder, ".git")); folders.push((folder = dirname(folder)))) {
    if (dirname(folder) === folder) return [resolve()];
  }
  return folders;
}

function placeIn(folders: string[]): Pick<Project, "folder" | "manager" | "lockFolder"> {
  const fromRoot = (folder: string): string => relative(folders.at(-1) ?? ".", folder).replaceAll(sep, "/");
  // In a workspace the lock file lies further up.
  const [locked] = folders.flatMap((folder) =>
    PACKAGE_MANAGERS.filter(({ lockFile }) => existsSync(join(folder, lockFile))).map((manager) => ({
      manager,
      lockFolder: fromRoot(folder),
    })),
  );
  return { folder: fromRoot("."), ...(locked ?? { manager: NPM }) };
}
