import { statSync } from "node:fs";
import { basename } from "node:path";
import { setTimeout as delay } from "node:timers/promises";
import { Command } from "commander";
import openInBrowser from "open";
import { serveJob } from "../driver/serve-job";
import { detailsOf } from "../driver/upstream";
import { WebServers } from "../driver/web-servers";
import { FileChanges } from "../files/file-changes";
import { about, readText } from "../files/files";
import { readSaved } from "../report/read-saved";
import { readSetup, type Task } from "../setup/setup";
import { TARGET_HELP } from "../setup/sources";
import type { Follower, Job, SavedFile } from "../targets/job";
import { messageOf } from "../values/error-message";
import type { Remote } from "../values/line";
import { Secrets } from "../values/secrets";
import { followChanges, watchedBy } from "./following";
import { typedTarget, withJobOptions, type JobOptions } from "./job-options";
import { interruption, print, warn } from "./output";
import { parsePort } from "./numbers";

/**
 * Watching starts late, since scanning a large project would delay the first page. No save is missed by
 * waiting.
 */
const SCAN_AFTER_MS = 2000;

export const openCommand = withJobOptions(new Command("open"))
  .description("serve the playground on loopback")
  .argument("[target...]", `${TARGET_HELP} | a saved Trace or Report`)
  .option("--port <number>", "listen on this port (default: any free one)", parsePort)
  .action(open);

async function open(words: string[], options: JobOptions & { port?: number }): Promise<void> {
  const typed = typedTarget(words);
  const [first = ""] = words;
  const isSaved = words.length === 1 && !typed.isCommand && /^(?!https?:).*\.json$/i.test(first);
  const setup = isSaved ? undefined : await readSetup({ ...options, ...typed, fallback: "example:mermaid" });
  const task = setup?.tasks[0];
  const opening: Job | SavedFile = task?.job ?? (await readSavedFile(first));

  const signal = interruption();
  const servers = new WebServers();
  await servers.provide(task?.webServers ?? [], signal);
  const upstream = task?.start?.();
  const secrets = task?.secrets ?? new Secrets();
  let lost: string | null = null;
  if (upstream) {
    upstream.onLost = (cause, forPage) => {
      const explanation = secrets.hide([cause, ...detailsOf(upstream)].join("\n"));
      warn(explanation);
      lost = forPage ?? explanation;
    };
    upstream.onHeard = () => (lost = null);
  }
  const pages = new Set<Remote<Follower>>();
  const changes = new FileChanges([], (error) => warn(`Some files cannot be watched: ${messageOf(error)}`));
  changes.activity = "running";
  try {
    const site = await serveJob<Follower>(
      {
        opening: () => opening,
        mock: task?.mock,
        whyLost: () => lost,
        hideSecrets: (value) => secrets.hideIn(value),
      },
      upstream,
      {
        port: options.port,
        onConnect: (page) => pages.add(page),
        onDisconnect: (page) => pages.delete(page),
      },
    );
    const followed = setup && task && { ...setup, tasks: [task] };
    await print(`The playground is at ${site.urlOf("")}\n`);
    // A failure is ignored, since the address has been printed and the machine may have no desktop.
    if (process.stdout.isTTY) await openInBrowser(site.urlOf("")).catch(() => {});
    await delay(SCAN_AFTER_MS, undefined, { signal }).catch(() => {});
    if (followed) changes.add(watchedBy(followed));
    for (let changed; (changed = await changes.next(signal)).length > 0 && followed;) {
      try {
        await followChanges(changed, followed, servers, signal);
        changes.activity = "starting";
        await servers.provide(task.webServers, signal);
        await tellPages(task, pages);
      } catch (error) {
        warn(messageOf(error));
      }
      changes.activity = "running";
    }
    site.close();
  } finally {
    await Promise.all([changes.close(), upstream?.close(), servers.stop()]);
  }
}

function readSavedFile(path: string): Promise<SavedFile> {
  return about(path, async () => {
    const text = await readText(path, "a Trace or Report");
    readSaved(text);
    return { name: basename(path), text };
  });
}

async function tellPages({ file, job: { target } }: Task, pages: Set<Remote<Follower>>): Promise<void> {
  if (!file || target.kind !== "html") return pages.forEach((page) => void page.changed());
  // A build tool empties or deletes the file before it writes it.
  if (!statSync(file, { throwIfNoEntry: false })?.size) return;
  target.html = await about(file, () => readText(file, "a View's HTML"));
  for (const page of pages) void page.saved(target.name, target.html);
}
