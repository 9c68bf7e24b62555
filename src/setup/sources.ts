// Resolves the target that the user names into a description for the page, and a way to reach its server.
import { createHash } from "node:crypto";
import { statSync } from "node:fs";
import { basename } from "node:path";
import { EXAMPLE_NAMES, exampleNamed } from "../apps/examples";
import type { Source } from "../config/config";
import { serverNamed } from "../config/mcp-config";
import { HttpUpstream } from "../driver/http-upstream";
import { StdioUpstream } from "../driver/stdio-upstream";
import type { Upstream } from "../driver/upstream";
import { about, pathFrom, readText } from "../files/files";
import { noteInput } from "../files/input-files";
import { clientCredentials } from "../oauth/client-credentials";
import { isLoopback } from "../profiles/csp";
import { isLocal } from "../profiles/local-addresses";
import type { Target } from "../targets/job";
import { Secrets } from "../values/secrets";
import { SignInFile } from "./sign-in-file";

export const TARGET_HELP = [
  "view.html",
  "http(s)://host/mcp",
  "server:NAME",
  ...EXAMPLE_NAMES.map((name) => `example:${name}`),
  "-- command args...",
].join(" | ");

/** A target as it was typed. */
export interface TargetWords {
  words: string[];
  /** Whether the words followed `--`. */
  isCommand?: boolean;
  mcpConfig?: string;
}

export interface Resolved {
  target: Target;
  /** A bare View's path. */
  file?: string;
  /** Where a stdio server runs. */
  cwd?: string;
  /** The address of an HTTP server, if it is on this machine. */
  address?: URL;
  /** Starts the server of a stdio target, so call it last, when no other input can still be refused. */
  start?(): Upstream;
}

export function sourceOf({ words, isCommand, mcpConfig }: TargetWords, otherNames: string[] = []): Source {
  const [first, ...rest] = words;
  if (first === undefined)
    throw new Error(`Name a target: ${TARGET_HELP}\nOr write a config with "viewlab init".`);
  if (isCommand) return { command: words };
  if (rest.length > 0)
    throw new Error(
      `There is more than one target. To run a command, put -- before it: -- ${words.join(" ")}`,
    );
  if (/^https?:\/\//i.test(first)) return { url: first };
  if (first.startsWith("server:")) return { server: first.slice("server:".length), mcpConfig };
  if (first.startsWith("example:")) return { example: exampleNamed(first, "example:") };
  if (/\.html?$/i.test(first)) return { html: first };
  throw new Error(`"${first}" is not a target. Name one of: ${[...otherNames, TARGET_HELP].join(" | ")}`);
}

/**
 * `headerLines` have the format of `--header`, and replace the source's headers of the same name. Any secrets
 * in the source are added to `secrets`.
 */
export async function resolveSource(
  source: Source,
  folder = ".",
  headerLines: string[] = [],
  secrets = new Secrets(),
): Promise<Resolved> {
  if ("server" in source) {
    const file = source.mcpConfig && pathFrom(folder, source.mcpConfig);
    const named = await serverNamed(source.server, folder, file, secrets);
    if (source.auth && !("url" in named))
      throw new Error(`"auth" is for an HTTP server, but "${source.server}" is not one.`);
    if ("command" in named) return resolveCommand(named, folder, named.env ?? {}, secrets);
    return resolveSource({ ...named, auth: source.auth }, folder, headerLines, secrets);
  }
  if ("example" in source) return { target: { kind: "example", name: source.example } };
  if ("html" in source) {
    const file = pathFrom(folder, source.html);
    const html = await about(file, () => readText(file, "a View's HTML"));
    return { target: { kind: "html", name: basename(file), html }, file };
  }
  if ("command" in source) return resolveCommand(source, folder, { ...process.env, ...source.env }, secrets);
  const url = parseUrl(source.url);
  const headers = parseHeaders(source.headers, headerLines);
  secrets.addAddress(url).addHeaders(headers).add(source.auth?.clientSecret);
  const urlHash = isLoopback(source.url) ? undefined : createHash("sha256").update(source.url).digest("hex");
  if (source.auth && headers.has("authorization"))
    throw new Error('Give either "auth" or an Authorization header, not both.');
  const tokens = source.auth
    ? { client: clientCredentials(url, source.auth) }
    : { signIn: new SignInFile(url) };
  return {
    target: { kind: "http", urlHash, remote: !isLocal(source.url) },
    address: isLoopback(source.url) ? url : undefined,
    start: () => new HttpUpstream(url, headers, secrets, headers.has("authorization") ? {} : tokens),
  };
}

function resolveCommand(
  source: Extract<Source, { command: unknown }>,
  folder: string,
  env: NodeJS.ProcessEnv,
  secrets: Secrets,
): Resolved {
  const cwd = pathFrom(folder, source.cwd ?? ".");
  // `spawn` would report a missing folder as a missing program.
  if (!statSync(cwd, { throwIfNoEntry: false })?.isDirectory())
    throw new Error(`There is no folder ${cwd} to run the server in.`);
  for (const word of source.command) noteInput(pathFrom(cwd, word));
  secrets.addVariables(env).addCommand(source.command);
  return { target: { kind: "stdio" }, cwd, start: () => new StdioUpstream(source.command, { cwd, env }) };
}

export function parseUrl(address: string): URL {
  if (!/^https?:\/\//i.test(address) || !URL.canParse(address))
    throw new Error("The target is not a valid URL.");
  const url = new URL(address);
  if (url.username || url.password) throw new Error("Give credentials with --header, not in the URL.");
  return url;
}

export function parseHeaders(own: Record<string, string> = {}, lines: string[]): Headers {
  try {
    const headers = new Headers(own);
    const given = new Headers(
      lines.map((line) => /^([^:]+):(.*)$/s.exec(line)?.slice(1) as [string, string]),
    );
    for (const [name, value] of given) headers.set(name, value);
    return headers;
  } catch {
    // The library's own message would repeat the value, which may be a key.
    throw new Error("Write a header as 'Name: value', on one line.");
  }
}
