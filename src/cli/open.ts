import { once } from "node:events";
import { Command } from "commander";
import openInBrowser from "open";
import { serveJob } from "../driver/serve-job";
import type { Job } from "../targets/job";
import { openTarget, readChoices, TARGET_HELP, withJobOptions, type JobOptions } from "./job-options";
import { interruption, print, warn } from "./output";
import { parsePort } from "./port";

export const openCommand = withJobOptions(new Command("open"))
  .description("serve the playground on loopback")
  .argument("[target...]", TARGET_HELP)
  .option("--port <number>", "listen on this port (default: any free one)", parsePort)
  .action(async (words: string[], options: JobOptions & { port?: number }) => {
    const choices = await readChoices(options);
    const interrupted = once(interruption(), "abort");
    const { target, upstream } = await openTarget(words.length > 0 ? words : ["example:mermaid"], options);
    const job: Job = { target, choices, rules: [], offline: options.offline ?? false };
    if (upstream) upstream.onLost = (cause) => warn(`${cause}\n${upstream.diagnostics()}`.trim());
    try {
      const site = await serveJob({ job: () => job }, upstream, options);
      await print(`The playground is at ${site.urlOf("")}\n`);
      // The address is on screen, so a machine without a desktop loses nothing.
      if (process.stdout.isTTY) await openInBrowser(site.urlOf("")).catch(() => {});
      await interrupted;
      site.close();
    } finally {
      await upstream?.close();
    }
  });
