import type { ChildProcessWithoutNullStreams, SpawnOptions } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";
import { setTimeout as delay } from "node:timers/promises";
import spawn from "cross-spawn";
import type { WebSocket } from "ws";
import type { Upstream } from "./upstream";

const KEPT_OUTPUT = 4000;
const EXIT_GRACE_MS = 1000;
/** For the last of its output, which a process that it started may hold up for good. */
const DRAIN_MS = 200;

type Surroundings = Pick<SpawnOptions, "cwd" | "env">;

/** Runs the user's command, once for each socket that the page opens. */
export class StdioUpstream implements Upstream {
  readonly routes = { sockets: { stdio: (socket: WebSocket) => this.#relay(socket) } };
  onLost?: (cause: string) => void;
  readonly #command: string[];
  readonly #surroundings: Surroundings;
  readonly #running = new Set<ServerProcess>();
  #spare?: ServerProcess;
  #stderr = "";
  #noise = "";

  /** The first process starts at once, alongside the browser. */
  constructor(command: string[], surroundings: Surroundings = {}) {
    this.#surroundings = surroundings;
    this.#command = command;
    this.#spare = this.#start();
  }

  diagnostics(): string {
    const sections = {
      "The server's stderr:": this.#stderr,
      "On stdout, which is for JSON-RPC alone, it printed:": this.#noise,
    };
    return Object.entries(sections)
      .flatMap(([heading, text]) =>
        text.trim() ? `${heading}\n${text.trimEnd().replace(/^/gm, "  | ")}` : [],
      )
      .join("\n");
  }

  async close(): Promise<void> {
    await Promise.all([...this.#running].map((running) => running.stop()));
  }

  #start(): ServerProcess {
    const started = new ServerProcess(this.#command, this.#surroundings, (cause) => this.onLost?.(cause));
    this.#running.add(started);
    started.child.stderr
      .setEncoding("utf8")
      .on("data", (text) => (this.#stderr = (this.#stderr + text).slice(-KEPT_OUTPUT)));
    started.lines.on("line", (line) => {
      if (!line.startsWith("{")) this.#noise = `${this.#noise}${line}\n`.slice(-KEPT_OUTPUT);
    });
    return started;
  }

  #relay(socket: WebSocket): void {
    const server = this.#spare ?? this.#start();
    this.#spare = undefined;
    server.lines.on("line", (line) => socket.send(line));
    socket.on("message", (line) => server.child.stdin.write(`${line}\n`));
    socket.on("close", () => void server.stop().then(() => this.#running.delete(server)));
    void server.ended.then(() => socket.close());
  }
}

/** A server and all that it starts. Launchers such as npx put the real server a level or two down. */
class ServerProcess {
  readonly child: ChildProcessWithoutNullStreams;
  readonly lines: ReturnType<typeof createInterface>;
  readonly ended: Promise<void>;
  readonly #killAll = (): void => this.#signal("SIGKILL");
  #stopped?: Promise<void>;

  constructor(
    [program = "", ...args]: string[],
    surroundings: Surroundings,
    onLost: (cause: string) => void,
  ) {
    // Detached, it leads a process group that can be ended as a whole.
    const child = spawn(program, args, {
      ...surroundings,
      detached: process.platform !== "win32",
    }) as ChildProcessWithoutNullStreams;
    this.child = child;
    this.lines = createInterface({ input: child.stdout, crlfDelay: Infinity });
    // A write to a dead server fails, and its exit says more.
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
    this.#signal("SIGTERM");
    await Promise.race([this.ended, delay(EXIT_GRACE_MS, undefined, { ref: false })]);
    this.#killAll();
    process.off("exit", this.#killAll);
  }

  #signal(signal: NodeJS.Signals): void {
    const { pid } = this.child;
    if (pid === undefined) return;
    try {
      if (process.platform === "win32") spawn.sync("taskkill", ["/pid", String(pid), "/t", "/f"]);
      else process.kill(-pid, signal);
    } catch {
      // The group is already gone.
    }
  }
}
