import { once } from "node:events";
import { unwatchFile, watchFile } from "node:fs";
import { Command } from "commander";
import openInBrowser from "open";
import { serveJob, type Page } from "../driver/serve-job";
import { detailsOf } from "../driver/upstream";
import { WebServers } from "../driver/web-servers";
import { about, readText } from "../files/files";
import { readSaved } from "../report/read-saved";
import { readSetup, type Task } from "../setup/setup";
import { TARGET_HELP } from "../setup/sources";
import type { Job, SavedFile } from "../targets/job";
import { messageOf } from "../values/error-message";
import { Secrets } from "../values/secrets";
import { typedTarget, withJobOptions, type JobOptions } from "./job-options";
import { interruption, print, warn } from "./output";
import { parsePort } from "./port";

/** Polling also sees a file that an editor replaces, or that lies on a shared drive. */
const WATCH_INTERVAL_MS = 100;

export const openCommand = withJobOptions(new Command("open"))
  .description("serve the playground on loopback")
  .argument("[target...]", `${TARGET_HELP} | a saved Trace or Report`)
  .option("--port <number>", "listen on this port (default: any free one)", parsePort)
  .action(open);

async function open(words: string[], options: JobOptions & { port?: number }): Promise<void> {
  const typed = typedTarget(words);
  const [first = ""] = words;
  const isSaved = words.length === 1 && !typed.isCommand && /^(?!https?:).*\.json$/i.test(first);
  const task = isSaved
    ? undefined
    : (await readSetup({ ...options, ...typed, fallback: "example:mermaid" })).tasks[0];
  const opening: Job | SavedFile = task?.job ?? (await readSavedFile(first));

  const signal = interruption();
  const interrupted = once(signal, "abort");
  const servers = new WebServers();
  await servers.provide(task?.webServers ?? [], signal);
  const upstream = task?.start?.();
  const secrets = task?.secrets ?? new Secrets();
  if (upstream) upstream.onLost = (cause) => warn(secrets.hide([cause, ...detailsOf(upstream)].join("\n")));
  const pages = new Set<Page>();
  try {
    const site = await serveJob(
      { opening: () => opening, mock: task?.mock, hideSecrets: (value) => secrets.hideIn(value) },
      upstream,
      {
        port: options.port,
        onConnect: (page) => pages.add(page),
        onDisconnect: (page) => pages.delete(page),
      },
    );
    if (task) watchView(task, pages);
    await print(`The playground is at ${site.urlOf("")}\n`);
    // The address is on screen, so a machine without a desktop loses nothing.
    if (process.stdout.isTTY) await openInBrowser(site.urlOf("")).catch(() => {});
    await interrupted;
    site.close();
  } finally {
    if (task?.file) unwatchFile(task.file);
    await Promise.all([upstream?.close(), servers.stop()]);
  }
}

function readSavedFile(path: string): Promise<SavedFile> {
  return about(path, async () => {
    const text = await readText(path, "a Trace or Report");
    readSaved(text);
    return { text };
  });
}

function watchView({ file, job: { target } }: Task, pages: Set<Page>): void {
  if (!file || target.kind !== "html") return;
  watchFile(file, { interval: WATCH_INTERVAL_MS }, async ({ size }) => {
    // A build tool empties or deletes the file before it writes it.
    if (size === 0) return;
    try {
      target.html = await about(file, () => readText(file, "a View's HTML"));
      await Promise.all([...pages].map((page) => page.saved?.(target.name, target.html)));
    } catch (error) {
      warn(messageOf(error));
    }
  });
}
