// A server that a target needs beside Viewlab, as the config's `webServer` describes it.
import { spawn } from "node:child_process";
import { randomUUID } from "node:crypto";
import { closeSync, fstatSync, openSync, readSync, unlinkSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as delay } from "node:timers/promises";
import { stripVTControlCharacters } from "node:util";
import { escapeForTerminal } from "../report/terminal";
import { Secrets } from "../values/secrets";
import { isListening } from "./listening";
import { AS_GROUP, signalGroup } from "./process-group";

const POLL_MS = 50;
/**
 * How long the server gets to close its port after SIGTERM, and then to exit. In a container, processes that
 * have ended may stay listed.
 */
const EXIT_GRACE_MS = { port: 1000, rest: 200 };
const SHOWN_BYTES = 4000;

export interface WebServerPlan {
  /** A shell command. */
  command: string;
  cwd: string;
  /** What differs from Viewlab's own environment. */
  env?: Record<string, string | undefined>;
  url: string;
  /** Whether the server is ready when its port accepts connections, or only when its URL answers. */
  waitsFor: "port" | "url";
  timeout: number;
  reuseExistingServer: boolean;
  /** Whether watch mode restarts the server after each change. */
  restart: boolean;
}

export class WebServer {
  readonly plan: WebServerPlan;
  /** The id of the server's process group. */
  readonly pid?: number;
  /** Why the server no longer runs, if it has ended by itself. */
  ended?: string;
  readonly #log: number;
  readonly #kill = (): void => void signalGroup(this.pid, "SIGKILL");
  #shownUpTo = 0;

  /**
   * Resolves when the server is ready. Returns `undefined` if it reuses a server that was already running.
   */
  static async start(plan: WebServerPlan, signal?: AbortSignal): Promise<WebServer | undefined> {
    const url = new URL(plan.url);
    const isTaken = await isListening(url);
    if (isTaken && !plan.reuseExistingServer)
      throw new Error(
        `webServer: Another program is listening at ${url.host}. End it, or set reuseExistingServer: true.`,
      );
    const server = isTaken ? undefined : new WebServer(plan);
    try {
      await untilReady(plan, () => server?.ended, signal);
      return server;
    } catch (error) {
      if (!signal?.aborted) server?.showLog();
      await server?.stop();
      throw error;
    }
  }

  private constructor(plan: WebServerPlan) {
    this.plan = plan;
    // Unlike a pipe, a file can still be written after this process has exited. The file is unlinked at once,
    // so that it is never left behind.
    const path = join(tmpdir(), `viewlab-${randomUUID()}.log`);
    this.#log = openSync(path, "ax+", 0o600);
    unlinkSync(path);
    const child = spawn(plan.command, {
      ...AS_GROUP,
      shell: true,
      cwd: plan.cwd,
      env: { ...process.env, BROWSER: "none", ...plan.env },
      // Keep stdin open, since some bundlers stop watching when it closes.
      stdio: ["pipe", this.#log, this.#log],
    });
    this.pid = child.pid;
    // The server must not keep Viewlab's own process from exiting.
    child.unref();
    child.on("error", ({ message }) => (this.ended = `could not be started (${message})`));
    child.on("exit", (code, by) => (this.ended = by ? `was killed by ${by}` : `exited with code ${code}`));
    process.on("exit", this.#kill);
  }

  /**
   * Prints the end of the server's output since the last call. It may hold secrets, so it never enters a
   * Report.
   */
  showLog(): void {
    const { size } = fstatSync(this.#log);
    const from = Math.max(this.#shownUpTo, size - SHOWN_BYTES);
    const bytes = Buffer.alloc(size - from);
    readSync(this.#log, bytes, { position: from });
    this.#shownUpTo = size;
    const { env, command } = this.plan;
    const secrets = new Secrets().addVariables({ ...process.env, ...env }).addCommand([command]);
    const text = secrets.hide(stripVTControlCharacters(bytes.toString())).trimEnd();
    if (text)
      process.stderr.write(`The webServer printed:\n${escapeForTerminal(text).replace(/^/gm, "  | ")}\n`);
  }

  async stop(): Promise<void> {
    await stopGroup(this.pid, this.plan);
    this.leaveRunning();
  }

  /** From now on, the caller is responsible for ending the server. */
  leaveRunning(): void {
    process.off("exit", this.#kill);
    closeSync(this.#log);
  }
}

/** Ends a server's processes, and waits until another can have its port. */
export async function stopGroup(pid: number | undefined, { url }: WebServerPlan): Promise<void> {
  if (!signalGroup(pid, "SIGTERM")) return;
  const holdsPort = (): Promise<boolean> => isListening(new URL(url));
  await waitWhile(holdsPort, EXIT_GRACE_MS.port);
  await waitWhile(() => signalGroup(pid, 0), EXIT_GRACE_MS.rest);
  if (signalGroup(pid, "SIGKILL")) await waitWhile(holdsPort, EXIT_GRACE_MS.port);
}

async function waitWhile(condition: () => boolean | Promise<boolean>, limitMs: number): Promise<void> {
  const deadline = performance.now() + limitMs;
  while ((await condition()) && performance.now() < deadline) await delay(POLL_MS);
}

async function untilReady(
  plan: WebServerPlan,
  ended: () => string | undefined,
  signal?: AbortSignal,
): Promise<void> {
  const url = new URL(plan.url);
  const place = plan.waitsFor === "url" ? url.origin + url.pathname : url.host;
  const late = AbortSignal.timeout(plan.timeout);
  const over = AbortSignal.any(signal ? [late, signal] : [late]);
  let status: number | undefined;
  while (!over.aborted) {
    if (plan.waitsFor === "url") status = (await statusAt(url, over)) ?? status;
    // As in Playwright, a status from 400 to 403 means that the server is up, and 404 that it is not ready
    // yet.
    if (plan.waitsFor === "url" ? status && status < 404 : await isListening(url)) return;
    if (ended()) throw new Error(`webServer: The command ${ended()} before ${place} was ready.`);
    await delay(POLL_MS);
  }
  signal?.throwIfAborted();
  const advice = status
    ? `It answers HTTP ${status}. Give a url that answers 2xx, or a port.`
    : "Is that where it listens? If it needs longer, raise timeout.";
  throw new Error(`webServer: ${place} was not ready after ${plan.timeout / 1000} s. ${advice}`);
}

async function statusAt(url: URL, signal: AbortSignal): Promise<number | undefined> {
  const answer = await fetch(url, { signal, redirect: "manual" }).catch(() => undefined);
  await answer?.body?.cancel().catch(() => {});
  return answer?.status;
}
