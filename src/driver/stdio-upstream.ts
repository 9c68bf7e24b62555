import type { ChildProcessWithoutNullStreams, SpawnOptions } from "node:child_process";
import { once } from "node:events";
import { setTimeout as delay } from "node:timers/promises";
import spawn from "cross-spawn";
import type { WebSocket } from "ws";
import { LimitError } from "../recording/limits";
import { messageOf } from "../values/error-message";
import { excerpt } from "../values/excerpt";
import { dig, tryParse } from "../values/json";
import { linesOf } from "./lines";
import { AS_GROUP, signalGroup } from "./process-group";
import type { Upstream } from "./upstream";

const KEPT_OUTPUT = 4000;
const KEPT_NOISY_LINES = 10;
/** How long the server gets to exit after its input is closed, and then after SIGTERM. */
const EXIT_GRACE_MS = { input: 100, signal: 1000 };
/**
 * How long to wait for the server's last output. A child process of the server may keep the pipe open for
 * ever.
 */
const DRAIN_MS = 200;

type ProcessOptions = Pick<SpawnOptions, "cwd" | "env">;

/** Runs the user's command, once for each socket that the page opens. */
export class StdioUpstream implements Upstream {
  readonly routes = { sockets: { stdio: (socket: WebSocket) => this.#relay(socket) } };
  onLost?: (cause: string) => void;
  onHeard?: () => void;
  readonly #command: string[];
  readonly #options: ProcessOptions;
  readonly #running = new Set<ServerProcess>();
  #spare?: ServerProcess;
  #stderr = "";
  #noise: string[] = [];

  /** The first process starts at once, alongside the browser. */
  constructor(command: string[], options: ProcessOptions = {}) {
    this.#options = options;
    this.#command = command;
    this.#spare = this.#start();
  }

  log(): string {
    return [quote("The server's stderr:", this.#stderr), this.misconduct()].filter(Boolean).join("\n");
  }

  misconduct(): string {
    return quote("On stdout, which is for JSON-RPC alone, the server printed:", this.#noise.join("\n"));
  }

  async close(): Promise<void> {
    await Promise.all([...this.#running].map((running) => running.stop()));
  }

  #start(): ServerProcess {
    // Clear the last attempt's output, or after a fix it would look like the cause of the next failure.
    if (this.#running.size === 0) this.#stderr = "";
    const started = new ServerProcess(this.#command, this.#options, (cause) => this.onLost?.(cause));
    this.#running.add(started);
    started.child.stderr
      .setEncoding("utf8")
      .on("data", (text) => (this.#stderr = (this.#stderr + text).slice(-KEPT_OUTPUT)));
    this.#pump(started).catch((error) => {
      if (error instanceof LimitError)
        this.onLost?.(`The server printed a line that is too long. ${messageOf(error)}`);
      return started.stop();
    });
    return started;
  }

  /** Reads no faster than the page takes the messages. */
  async #pump(server: ServerProcess): Promise<void> {
    for await (const lines of linesOf(server.child.stdout)) {
      for (const line of lines) {
        if (line.trimStart().startsWith("{") && dig(tryParse(line), "jsonrpc")) await server.pass?.(line);
        else if (line.trim()) this.#noise = [...this.#noise, excerpt(line, 300)].slice(-KEPT_NOISY_LINES);
      }
    }
  }

  #relay(socket: WebSocket): void {
    const server = this.#spare ?? this.#start();
    this.#spare = undefined;
    server.pass = (line) => {
      this.onHeard?.();
      return new Promise((resolve) => socket.send(line, resolve));
    };
    socket.on("message", (line) => server.child.stdin.write(`${line}\n`));
    socket.on("close", () => void server.stop().then(() => this.#running.delete(server)));
    void server.ended.then(() => socket.close());
  }
}

function quote(heading: string, text: string): string {
  return text.trim() ? `${heading}\n${text.trimEnd().replace(/^/gm, "  | ")}` : "";
}

/** A server's process, together with its descendants. */
class ServerProcess {
  readonly child: ChildProcessWithoutNullStreams;
  /** Passes each message to the client. Messages that come before there is a client are dropped. */
  pass?: (line: string) => Promise<unknown>;
  readonly ended: Promise<void>;
  readonly #killAll = (): void => void signalGroup(this.child.pid, "SIGKILL");
  #stopped?: Promise<void>;

  constructor([program = "", ...args]: string[], options: ProcessOptions, onLost: (cause: string) => void) {
    const child = spawn(program, args, {
      ...options,
      ...AS_GROUP,
    }) as ChildProcessWithoutNullStreams;
    this.child = child;
    // A write to a dead server fails. That is ignored, since the server's exit gives a better message.
    child.stdin.on("error", () => {});
    process.on("exit", this.#killAll);

    const drained = new Promise((resolve) => child.on("close", resolve));
    this.ended = once(child, "exit").then(
      async ([code, signal]) => {
        if (this.#stopped) return;
        await Promise.race([drained, delay(DRAIN_MS)]);
        onLost(signal ? `The server was killed by ${signal}.` : `The server exited with code ${code}.`);
      },
      (error: NodeJS.ErrnoException) =>
        onLost(
          `The server could not be started: ${error.code === "ENOENT" ? `there is no command "${program}"` : error.message}.`,
        ),
    );
  }

  stop(): Promise<void> {
    return (this.#stopped ??= this.#stop());
  }

  async #stop(): Promise<void> {
    this.child.stdin.end();
    await this.#endsWithin(EXIT_GRACE_MS.input);
    signalGroup(this.child.pid, "SIGTERM");
    await this.#endsWithin(EXIT_GRACE_MS.signal);
    this.#killAll();
    // A process that has left the group may still hold these pipes open, which would keep Viewlab from
    // exiting.
    for (const stream of [this.child.stdout, this.child.stderr]) stream.destroy();
    process.off("exit", this.#killAll);
  }

  #endsWithin(ms: number): Promise<void> {
    return Promise.race([this.ended, delay(ms, undefined, { ref: false })]);
  }
}
