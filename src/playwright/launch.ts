import type { LaunchOptions, WorkerInfo } from "@playwright/test";
import { BROWSER_FLAGS } from "../driver/browsers/chromium-flags";
import { findChromium } from "../driver/browsers/find";

/**
 * Adds the Chromium flags that Viewlab needs. Unless the project names a browser, it uses the same one as the
 * command.
 */
export async function withViewlabBrowser(
  options: LaunchOptions,
  { project }: WorkerInfo,
): Promise<LaunchOptions> {
  const named = options.executablePath ?? options.channel ?? project.use.channel;
  return {
    ...options,
    executablePath: named ? options.executablePath : await findChromium(),
    args: [...BROWSER_FLAGS, ...(options.args ?? [])],
  };
}
