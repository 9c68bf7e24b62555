import type { ExampleName } from "../apps/examples";
import type { ClientAuth } from "../oauth/client-credentials";
import type { Level } from "../rules/rule";
import type { Action } from "../trace/action";

/** What `viewlab.config.ts` exports. Paths are relative to its folder. */
export interface Config {
  version?: 1;
  /** What to check, each under a name of your choice. */
  targets?: Record<string, TargetConfig>;
  /** Ids of host profiles, `"all"`, or `.json` files. By default, `["spec"]`. */
  hosts?: string[];
  /** Levels by rule or family. A rule's own entry overrides its family's. */
  rules?: Record<string, Level | "off">;
  /** CSS selectors of elements that pictures leave out, such as a clock. */
  ignore?: string[];
  /** msw request handlers, which answer the View's `fetch` and `XMLHttpRequest`. */
  handlers?: object[];
  /** Blocks the View's traffic, except to loopback and to the handlers. */
  offline?: boolean;
  /** Seconds that a check waits for a tool's own call. By default, 15. */
  callTimeout?: number;
  /** Warnings and unknown outcomes fail the run too. */
  strict?: boolean;
  /** The file of known failures. By default `viewlab.baseline.json`, if there is one. */
  baseline?: string;
  /** Such as `["list", "junit=junit.xml"]`. */
  reporters?: string[];
  /** Where Traces go, and reports that name no file. By default, `viewlab-results`. */
  outputDir?: string;
}

export type TargetConfig = Source & {
  /** Only these tools. By default, one tool for each View, and each that has a case. */
  tools?: string[];
  /** What to play: cases, or the paths of saved ones or of their folder. A tool without one gets sampled arguments. */
  cases?: (CaseConfig | string)[];
  answers?: AnswersConfig;
  /** Consent to calls that are not marked read-only: all of them, or those named. */
  allowCalls?: boolean | string[];
  /** Servers to start before the target is used, and to end after it: its own, or a dev server that its View needs. */
  webServer?: WebServerConfig | WebServerConfig[];
};

/** As in Playwright's config. Without `url` or `port`, it waits for the port of the target's `url`. */
export interface WebServerConfig {
  /** A shell command, such as `npm run dev`. */
  command: string;
  /** The server is ready when this address answers with a status below 404. */
  url?: string;
  /** The server is ready when this port of localhost accepts connections. */
  port?: number;
  cwd?: string;
  env?: Record<string, string | undefined>;
  /** How long the server may take to be ready, in milliseconds. By default, a minute. */
  timeout?: number;
  /** Uses a server that is already listening there, which is otherwise an error. */
  reuseExistingServer?: boolean;
  /** `false` for a server that follows changes by itself, so that `check --watch` and `open` leave it running. */
  restart?: boolean;
}

export type Source =
  /** A stdio server: the program, then its arguments. */
  | { command: string[]; env?: Record<string, string | undefined>; cwd?: string }
  /** A Streamable HTTP server. Without `auth` or an Authorization header, it gets the tokens of `viewlab login`. */
  | { url: string; headers?: Record<string, string>; auth?: ClientAuth }
  /** A server that is named in the MCP config of VS Code, Cursor or Claude Desktop. */
  | { server: string; mcpConfig?: string; auth?: ClientAuth }
  /** A bare View. */
  | { html: string }
  | { example: ExampleName };

export interface CaseConfig {
  /** Needed if the server has several tools with a View. */
  tool?: string;
  /** Shown with the case's findings. */
  name?: string;
  /** The arguments, or a JSON file of them. */
  args?: object | string;
  /** A provider's stream or a Recording. */
  recording?: string;
  /** A `CallToolResult`, or a JSON file of one. The tool is then not called. */
  result?: object | string;
  /** What a user does once the call is shown, such as signing in. Exploring goes on from there. */
  steps?: Action[];
  /** Answers for this case. They override the target's answers, tool by tool. */
  answers?: AnswersConfig;
}

/**
 * Results for the View's own calls, by the name of a tool or the URI of a resource. Each is a result, the
 * path of a JSON file with one, or a list of results that are matched by the call's arguments.
 */
export type AnswersConfig = Record<string, { args?: object; result: object | string }[] | object | string>;

/** Gives a config its type. */
export function defineConfig(config: Config): Config {
  return config;
}

/** Reads an environment variable that a config cannot do without, such as a key. */
export function fromEnv(name: string): string {
  const value = process.env[name];
  if (!value) throw new Error(`Set the environment variable ${name}.`);
  return value;
}
