import { existsSync } from "node:fs";
import { dirname, relative, sep } from "node:path";
import { validated } from "../config/validate";
import { about, pathFrom, readJson } from "../files/files";
import { baselineSchema, type Baseline, type Scope } from "../report/baseline";
import { unlessDefault } from "../trace/browser";
import type { Setup, SetupOptions } from "./setup";

const DEFAULT_NAME = "viewlab.baseline.json";

export interface BaselineOptions {
  /** A path, or `false` for none. */
  baseline?: string | false;
  updateBaseline?: boolean;
}

export interface BaselineFile {
  path: string;
  baseline: Baseline;
}

/** A file that the user names must exist, unless it is about to be written. */
export async function readBaseline(
  { baseline: option, updateBaseline }: BaselineOptions,
  { config, folder }: Setup,
): Promise<BaselineFile | undefined> {
  if (option === false && updateBaseline)
    throw new Error("--update-baseline and --no-baseline exclude each other.");
  if (option === false) return undefined;
  const path = option ?? pathFrom(folder, config.baseline ?? DEFAULT_NAME);
  if (!existsSync(path)) {
    if (updateBaseline) return { path, baseline: { version: 2, failures: [] } };
    if (!(option ?? config.baseline)) return undefined;
    throw new Error(`${path}: There is no such file. --update-baseline writes it.`);
  }
  return { path, baseline: await about(path, async () => validated(baselineSchema, await readJson(path))) };
}

/**
 * Says which baseline entries this run can show to be stale. Options narrow only this run, so entries that
 * they leave out are not stale. Entries that the config leaves out are.
 */
export function scopeOf(options: SetupOptions, { tasks }: Setup, { path }: BaselineFile): Scope {
  const { words, tool, rule: rules, host: hosts, args, result, recording } = options;
  const unnamed = tasks.find(({ name }) => name === undefined);
  return {
    file: unnamed?.file && relative(dirname(path), unnamed.file).replaceAll(sep, "/"),
    replacesCases: !unnamed && Boolean(args ?? result ?? recording),
    includes(entry) {
      if (unlessDefault(entry.browser) !== unlessDefault(options.browser)) return false;
      const task = tasks.find(({ name }) => name === entry.target);
      // An entry without a target name could belong to any target that shares the baseline file.
      if (entry.target === undefined) return false;
      if (!task) return words.length === 0 && !unnamed;
      return (
        (tool === undefined || tool === entry.tool) &&
        (!rules || task.job.rules.includes(entry.rule)) &&
        (!hosts || Boolean(task.job.hosts?.some(({ id }) => id === entry.host)))
      );
    },
  };
}
