// Playwright's workers are separate processes that come and go, and a port can have only one server. So the first
// worker that needs a server starts it, each user of it creates a marker file, and the last to finish stops it.
import { createHash, randomUUID } from "node:crypto";
import { mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { TestInfo } from "@playwright/test";
import { portOf } from "../driver/listening";
import { signalGroup } from "../driver/process-group";
import { stopGroup, WebServer, type WebServerPlan } from "../driver/web-server";

const LOCK_POLL_MS = 100;

type Release = () => Promise<void>;

/** The server that is running on a port. A server that Viewlab did not start has no `pid`. */
interface Running {
  identity: string;
  pid?: number;
}

/** The web servers that one check, or one worker's Views, are using. */
export class SharedWebServers {
  readonly #held = new Map<number, { identity: string; release: Promise<Release> }>();

  /** Starts or joins these servers. The time that they take to start does not count against the test's timeout. */
  async provide(plans: WebServerPlan[], testInfo: TestInfo): Promise<void> {
    if (plans.length === 0) return;
    const [{ timeout }, startedAt] = [testInfo, performance.now()];
    testInfo.setTimeout(0);
    try {
      for (const plan of plans) await this.#hold(plan, testInfo);
    } finally {
      testInfo.setTimeout(timeout && timeout + performance.now() - startedAt);
    }
  }

  async release(): Promise<void> {
    await Promise.all([...this.#held.keys()].map((port) => this.#release(port)));
  }

  async #hold(plan: WebServerPlan, { config, project }: TestInfo): Promise<void> {
    const [port, identity] = [portOf(new URL(plan.url)), identityOf(plan)];
    if (this.#held.has(port) && this.#held.get(port)?.identity !== identity) await this.#release(port);
    // All workers of one run have the same parent process, so its pid identifies the run.
    const { outputDir } = config.projects[0] ?? project;
    const folder = join(outputDir, ".viewlab", `web-server-${process.ppid}-${port}`);
    const held = this.#held.get(port) ?? { identity, release: use(plan, folder) };
    this.#held.set(port, held);
    await held.release.catch((error) => {
      this.#held.delete(port);
      throw error;
    });
  }

  async #release(port: number): Promise<void> {
    const held = this.#held.get(port);
    this.#held.delete(port);
    await (
      await held?.release
    )?.();
  }
}

function identityOf({ command, cwd, env }: WebServerPlan): string {
  return createHash("sha256")
    .update(JSON.stringify([command, cwd, env]))
    .digest("hex");
}

async function use(plan: WebServerPlan, folder: string): Promise<Release> {
  const [users, runningFile] = [join(folder, "users"), join(folder, "running.json")];
  const own = join(users, `${process.pid}-${randomUUID()}`);
  const isUsed = (): boolean => readdirSync(users).some((name) => isAlive(parseInt(name)));
  mkdirSync(users, { recursive: true });

  const { pid } = await exclusively(folder, async (): Promise<Running> => {
    const identity = identityOf(plan);
    const running: Running = isUsed()
      ? JSON.parse(readFileSync(runningFile, "utf8"))
      : { identity, pid: await startForAll(plan) };
    if (running.identity !== identity)
      throw new Error(`webServer: Another test is running another command at ${new URL(plan.url).host}.`);
    writeFileSync(runningFile, JSON.stringify(running));
    writeFileSync(own, "");
    return running;
  });

  function leaveAsLast(): boolean {
    rmSync(own, { force: true });
    return !isUsed();
  }
  // An interrupted test never releases the server, so this is also done when the process exits.
  const onExit = (): void => void (leaveAsLast() && signalGroup(pid, "SIGKILL"));
  process.on("exit", onExit);
  return () =>
    exclusively(folder, async () => {
      if (leaveAsLast()) await stopGroup(pid, plan);
      process.off("exit", onExit);
    });
}

async function startForAll(plan: WebServerPlan): Promise<number | undefined> {
  const server = await WebServer.start(plan);
  server?.leaveRunning();
  return server?.pid;
}

async function exclusively<Value>(folder: string, work: () => Promise<Value>): Promise<Value> {
  const { lock } = (await import("proper-lockfile")).default;
  // Waiting this long is safe: the lock's holder gives up after the server's timeout, and a dead process's lock goes
  // stale.
  const retries = { retries: 10_000, factor: 1, minTimeout: LOCK_POLL_MS };
  const unlock = await lock(folder, { retries, onCompromised() {} });
  try {
    return await work();
  } finally {
    await unlock().catch(() => {});
  }
}

function isAlive(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch {
    return false;
  }
}
