// Joins options and config into Jobs. Nothing here needs a command line.
import type { Source, TargetConfig } from "../config/config";
import type { WebServerPlan } from "../driver/web-server";
import { about } from "../files/files";
import type { Mock } from "../host/mocks";
import { levelOf } from "../report/levels";
import { selectRules } from "../rules/catalogue";
import type { Job } from "../targets/job";
import type { BrowserName } from "../trace/browser";
import { Secrets } from "../values/secrets";
import { readAnswers, readCases } from "./cases";
import { readChoices, type InputOptions } from "./inputs";
import { loadConfig, type LoadedConfig } from "./load-config";
import { readProfiles } from "./profiles";
import { resolveSource, sourceOf, type Resolved, type TargetWords } from "./sources";
import { planWebServers } from "./web-servers";

/** Each option overrides the config. */
export interface SetupOptions extends InputOptions, TargetWords {
  /** A path, or `false` for none. By default, the current folder's. */
  config?: string | false;
  /** The target to use if neither the command line nor the config names one. */
  fallback?: string;
  /** The target as data, in place of `words`. */
  source?: Source;
  /** The folder that the paths of a target and of host profiles are relative to. */
  folder?: string;
  header?: string[];
  offline?: boolean;
  callTimeout?: number;
  rule?: string[];
  host?: string[];
  allTools?: boolean;
  browser?: BrowserName;
  workers?: number;
  allowCalls?: boolean;
  allowCall?: string[];
}

export interface Task extends Omit<Resolved, "target"> {
  /** The target's name in the config, if it comes from there. */
  name?: string;
  job: Job;
  mock?: Mock;
  /** Servers that must be ready before the job starts. */
  webServers: WebServerPlan[];
  /** The secrets of the whole run. Tokens are added as they are used. */
  secrets: Secrets;
  /** Whether consent to a call was given beforehand. */
  allows(call: string): boolean;
}

export interface Setup extends LoadedConfig {
  tasks: Task[];
}

/** Reads and checks every input. It starts nothing. */
export async function readSetup(options: SetupOptions): Promise<Setup> {
  const loaded = await loadConfig(options.config);
  const { config, folder, path, mock } = loaded;
  const shared = {
    rules: enabledRules(options.rule ?? [], loaded),
    hosts: await (options.host
      ? readProfiles(options.host, options.folder)
      : readProfiles(config.hosts ?? ["spec"], folder)),
    offline: options.offline ?? config.offline ?? false,
    callTimeout: options.callTimeout ?? config.callTimeout,
    ignore: config.ignore,
    allTools: options.allTools,
    browser: options.browser,
    workers: options.workers,
    mocked: mock !== undefined,
  };
  // The config has been read by now, and may have loaded a file of variables.
  const secrets = new Secrets().addVariables(process.env);
  const given = await readChoices(options);
  const replacesCases = Boolean(given.arguments ?? given.result ?? given.recording);

  async function taskFor(wanted: TargetConfig, from: string, name?: string): Promise<Task> {
    const { target, ...resolved } = await resolveSource(wanted, from, options.header, secrets);
    if (options.header?.length && target.kind !== "http")
      throw new Error("--header is for an HTTP server, but this target is not one.");
    const [cases, answers] = [await readCases(wanted, from), await readAnswers(wanted.answers, from)];
    // A bare View has one tool, which takes its name from the user's options or cases.
    const first = target.kind === "html" ? (cases.find((each) => each.tool) ?? cases[0]) : undefined;
    const tool = given.tool ?? first?.tool ?? first?.recording?.calls[0]?.name;
    const choices = {
      ...given,
      tool,
      tools: wanted.tools,
      answers,
      cases: replacesCases ? undefined : cases,
    };
    const consents = [options.allowCalls, options.allowCall, wanted.allowCalls].flat();
    const allows = (call: string): boolean => consents.includes(true) || consents.includes(call);
    const webServers = planWebServers(wanted, from);
    for (const { env = {}, command } of webServers) secrets.addVariables(env).addCommand([command]);
    return { ...resolved, name, job: { ...shared, target, choices }, mock, secrets, webServers, allows };
  }

  const configured = Object.entries(config.targets ?? {});
  const names = configured.map(([name]) => name);
  const { isCommand, fallback, source } = options;
  const words = fallback && names.length + options.words.length === 0 ? [fallback] : options.words;
  if (source || names.length === 0 || isCommand || !words.every((word) => names.includes(word)))
    return {
      ...loaded,
      tasks: [await taskFor(source ?? sourceOf({ ...options, words }, names), options.folder ?? ".")],
    };

  const chosen = configured.filter(([name]) => words.length === 0 || words.includes(name));
  if (chosen.length > 1 && (given.tool || replacesCases || options.header))
    throw new Error(
      `--tool, --args, --result, --recording and --header apply to a single target. Name one of: ${names.join(", ")}.`,
    );
  const tasks: Task[] = [];
  for (const [name, wanted] of chosen)
    tasks.push(await about(`${path}: targets.${name}`, () => taskFor(wanted, folder, name)));
  return { ...loaded, tasks };
}

/** A rule that is asked for by its id runs even if the config turns it off. */
function enabledRules(selectors: string[], { config, path }: LoadedConfig): string[] {
  const ids = selectRules(selectors).map(({ id }) => id);
  const enabled = ids.filter((id) => selectors.includes(id) || levelOf(id, config.rules) !== "off");
  if (enabled.length === 0) throw new Error(`${path} turns off every rule that would run.`);
  return enabled;
}
