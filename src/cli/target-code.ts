// Writes a target as code for a config, with a reference to the environment in place of each secret.
import type { TargetConfig } from "../config/config";
import { isObject } from "../values/json";
import type { Secrets } from "../values/secrets";

export interface TargetCode {
  /** Each as `key: value`. */
  fields: string[];
  /** The environment variables that the code reads. */
  variables: string[];
}

export function targetCode(target: TargetConfig, secrets: Secrets, env: NodeJS.ProcessEnv): TargetCode {
  const variables = new Map<string, string>();

  /**
   * Picks the environment variable for a secret. A new one is named after the last word of the text `before`
   * it.
   */
  function variableFor(secret: string, before: string): string {
    const [, name = "key"] = /([a-z][\w-]*)\W*(?:bearer|basic)? *$/i.exec(before) ?? [];
    const wanted = `MCP_${name.replaceAll("-", "_").toUpperCase()}`;
    const isTaken = [...variables.values()].includes(wanted);
    const variable =
      variables.get(secret) ??
      Object.keys(env).find((each) => env[each] === secret && /^(?!GITHUB_)[A-Z]\w*$/.test(each)) ??
      (isTaken ? `${wanted}_${variables.size + 1}` : wanted);
    variables.set(secret, variable);
    return variable;
  }

  function textCode(text: string, before: string): string {
    const parts: string[] = [];
    let done = 0;
    for (const { start, end } of secrets.findIn(text)) {
      if (start < done) continue;
      if (start > done) parts.push(JSON.stringify(text.slice(done, start)));
      parts.push(`fromEnv("${variableFor(text.slice(start, end), `${before} ${text.slice(0, start)}`)}")`);
      done = end;
    }
    if (done < text.length || parts.length === 0) parts.push(JSON.stringify(text.slice(done)));
    return parts.join(" + ");
  }

  function fieldsOf(object: object): string[] {
    return Object.entries(object).flatMap(([key, value]) =>
      value === undefined ? [] : `${/^\w+$/.test(key) ? key : JSON.stringify(key)}: ${codeOf(value, key)}`,
    );
  }

  function codeOf(value: unknown, before: string): string {
    if (typeof value === "string") return textCode(value, before);
    if (Array.isArray(value))
      return `[${value.map((item, at) => codeOf(item, value[at - 1] ?? "")).join(", ")}]`;
    return isObject(value) ? `{ ${fieldsOf(value).join(", ")} }` : JSON.stringify(value);
  }

  return { fields: fieldsOf(target), variables: [...variables.values()] };
}
