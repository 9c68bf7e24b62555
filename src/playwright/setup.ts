// Turns a test's options into the Jobs that the command would make from the same options.
import { dirname } from "node:path";
import type { TestInfo } from "@playwright/test";
import type { Source } from "../config/config";
import { validated } from "../config/validate";
import { pathFrom, writeAtomically } from "../files/files";
import { caseAsOptions } from "../setup/inputs";
import { findConfig } from "../setup/load-config";
import { readSetup, type Setup, type SetupOptions, type Task } from "../setup/setup";
import type { ConformOptions, Target } from "./options";
import { optionsSchema } from "./options-schema";

let filesWritten = 0;

export async function setUp(
  options: ConformOptions,
  testInfo: TestInfo,
): Promise<Setup & { given: SetupOptions }> {
  validated(optionsSchema, options);
  const { target, host, allowCalls, viewlabConfig, offline, rules } = options;
  const folder = folderOf(testInfo);
  const given: SetupOptions = {
    ...caseAsOptions(options, folder),
    ...(await placeOf(target, testInfo)),
    folder,
    config:
      viewlabConfig === undefined
        ? (findConfig(folder) ?? false)
        : viewlabConfig && pathFrom(folder, viewlabConfig),
    host: host === undefined ? undefined : [host].flat(),
    rule: rules,
    offline,
    allowCalls: allowCalls === true,
    allowCall: Array.isArray(allowCalls) ? allowCalls : [],
  };
  const setup = await readSetup(given);
  const tasks = setup.tasks.map((task) => ({
    ...withSteps(withCase(task, options.case), options.steps),
    ...(allowCalls === false && { allows: () => false }),
  }));
  return { ...setup, tasks, given };
}

export function folderOf({ config }: TestInfo): string {
  return dirname(config.configFile ?? ".");
}

async function placeOf(
  target: Target | undefined,
  testInfo: TestInfo,
): Promise<{ words: string[]; source?: Source }> {
  if (target === undefined) return { words: [] };
  if (typeof target !== "string") return { words: [], source: target };
  if (!/^\s*</.test(target)) return { words: [target] };
  // The HTML is written to a file, so that the usual limits apply and errors' line numbers have a file to refer to.
  const html = testInfo.outputPath(`html-${++filesWritten}`, "view.html");
  await writeAtomically(html, target);
  return { words: [], source: { html } };
}

function withCase(task: Task, name?: string): Task {
  if (name === undefined) return task;
  const { cases = [], tool } = task.job.choices;
  const chosen = cases.find((each) => each.name === name);
  if (!chosen) {
    const names = cases.flatMap((each) => each.name ?? []).join(", ");
    throw new Error(
      `The target has no case "${name}". ${names ? `It has: ${names}.` : "Name its cases in the config, and give no args, result or recording beside."}`,
    );
  }
  const choices = { ...task.job.choices, tool: chosen.tool ?? tool, cases: [chosen] };
  return { ...task, job: { ...task.job, choices } };
}

function withSteps(task: Task, steps: ConformOptions["steps"]): Task {
  if (!steps?.length) return task;
  const { choices } = task.job;
  const cases = choices.cases?.map((each) => ({ ...each, steps }));
  return { ...task, job: { ...task.job, choices: { ...choices, steps, cases } } };
}
