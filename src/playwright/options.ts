import type { CallToolResult } from "@modelcontextprotocol/client";
import type { McpUiHostContext } from "@modelcontextprotocol/ext-apps/app-bridge";
import type { CaseConfig, Source, TargetConfig } from "../config/config";

/** As the command takes it, or a target's name in the config, or HTML itself, or as the config describes one. */
export type Target = string | (Source & Pick<TargetConfig, "webServer">);

/** What `use` may hold, in a Playwright config, a project or a file. Paths count from the Playwright config. */
export interface ViewlabOptions {
  /** By default, the Viewlab config's. */
  target: Target | undefined;
  /** A profile's id or `.json` file. A check also takes several, or `"all"`. */
  host: string | string[] | undefined;
  /** Consent to calls that are not marked read-only: all, or those named. `false` refuses them on purpose. */
  allowCalls: boolean | string[] | undefined;
  /** Uncaught errors in the View that do not fail the test: all, or those that match. */
  allowErrors: boolean | RegExp;
  /** The path of a Viewlab config, or `false` for none. By default, the one beside the Playwright config. */
  viewlabConfig: string | false | undefined;
}

/** Which call to play. */
export interface CallOptions
  extends Partial<Omit<ViewlabOptions, "allowErrors">>, Omit<CaseConfig, "name" | "steps" | "answers"> {
  /** The name of one of the target's cases in the config. */
  case?: string;
  /** Blocks the View's traffic, except to loopback and to the config's handlers. */
  offline?: boolean;
}

/** `refusal` is a JSON-RPC error for every request, `failure` an `isError` result for every call. */
export type Answers = "refusal" | "failure" | Record<string, CallToolResult>;

export interface MountOptions extends CallOptions, Partial<Pick<ViewlabOptions, "allowErrors">> {
  /** Stops before the first delta. Otherwise the whole call plays at once. */
  paused?: boolean;
  /** What differs from the host's own context, such as the theme. */
  context?: McpUiHostContext;
  /** Answers the View in the server's stead. A tool's result serves its next call. */
  answers?: Answers;
}

export interface ConformOptions extends CallOptions, Pick<CaseConfig, "steps"> {
  /** Ids or families. By default, all. */
  rules?: string[];
  /** Warnings and unknown outcomes fail too. */
  strict?: boolean;
}

/** The later ones win. A key that is `undefined` counts as absent. */
export function merged<Options extends object>(...layers: (Options | undefined)[]): Options {
  const entries = layers.flatMap((layer) => Object.entries(layer ?? {}));
  return Object.fromEntries(entries.filter(([, value]) => value !== undefined)) as Options;
}
