import type { CallToolResult } from "@modelcontextprotocol/client";
import type { McpUiHostContext } from "@modelcontextprotocol/ext-apps/app-bridge";
import type { CaseConfig, Source, TargetConfig } from "../config/config";

/**
 * A target as the command takes it, the name of a target in the config, a string of HTML, or a config target object.
 */
export type Target = string | (Source & Pick<TargetConfig, "webServer">);

/** The options for `use` in a Playwright config, project or test file. Paths are relative to the Playwright config. */
export interface ViewlabOptions {
  /** Defaults to the target in the Viewlab config. */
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
  /** Stops before the first delta. By default the whole call is played at once. */
  paused?: boolean;
  /** Overrides for the host's context, such as the theme. */
  context?: McpUiHostContext;
  /** Answers the View's requests instead of the server. A result given for a tool answers the next call to it. */
  answers?: Answers;
}

export interface ConformOptions extends CallOptions, Pick<CaseConfig, "steps"> {
  /** Rule ids or families. By default, all rules run. */
  rules?: string[];
  /** Warnings and unknown outcomes fail too. */
  strict?: boolean;
}

/** Merges options, with later layers overriding earlier ones. A key whose value is `undefined` counts as absent. */
export function merged<Options extends object>(...layers: (Options | undefined)[]): Options {
  const entries = layers.flatMap((layer) => Object.entries(layer ?? {}));
  return Object.fromEntries(entries.filter(([, value]) => value !== undefined)) as Options;
}
