import { statSync } from "node:fs";
import { resolve } from "node:path";
import type { TargetConfig } from "../config/config";
import { portOf } from "../driver/listening";
import type { WebServerPlan } from "../driver/web-server";
import { firstRepeated } from "../values/lists";

const DEFAULT_TIMEOUT_MS = 60_000;

export function planWebServers(target: TargetConfig, folder: string): WebServerPlan[] {
  const own = "url" in target ? target.url : undefined;
  const plans = [target.webServer ?? []].flat().map((given): WebServerPlan => {
    const { command, env, port, timeout, reuseExistingServer = false, restart = true } = given;
    const url = port === undefined ? (given.url ?? own) : `http://localhost:${port}`;
    if (url === undefined) throw new Error("webServer: Give a url or a port to wait for.");
    const cwd = resolve(folder, given.cwd ?? ".");
    if (!statSync(cwd, { throwIfNoEntry: false })?.isDirectory())
      throw new Error(`webServer: There is no folder ${cwd} to run the command in.`);
    // An MCP endpoint that is ready may well answer a GET with 404 or 405.
    const waitsFor = port !== undefined || url === own ? "port" : "url";
    return {
      command,
      cwd,
      env,
      url,
      waitsFor,
      timeout: timeout ?? DEFAULT_TIMEOUT_MS,
      reuseExistingServer,
      restart,
    };
  });
  const shared = firstRepeated(plans.map(({ url }) => String(portOf(new URL(url)))));
  if (shared) throw new Error(`webServer: Two servers have the port ${shared}.`);
  return plans;
}
