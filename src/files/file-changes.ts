// Watches the files of a project, for `check --watch` and `open`.
import { createHash } from "node:crypto";
import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { basename, relative, resolve, sep } from "node:path";
import { setTimeout as delay } from "node:timers/promises";
import { watch, type FSWatcher } from "chokidar";

/** One save or build makes several writes, so changes are reported only after this long without another. */
const QUIET_MS = 60;
const CODE = /(?<!\.d)\.([cm]?[jt]sx?|html?|s?css|less|vue|svelte|py|go|rs|rb|java|kt|cs|php|swift|wasm)$/;
const DATA = /\.(jsonc?|ya?ml|toml)$|^\.env\b/;
const SKIPPED_FOLDER = /^(\.(?!env\b).*|node_modules|venv|__pycache__|target|coverage|test-results)$/;
const BUILD_FOLDERS = ["dist", "build", "out"];

export interface Watched {
  /** Files that are watched whatever their names are. */
  files: string[];
  /** Folders in which code and data files are watched. */
  folders: string[];
}

/** What Viewlab is doing. This decides whether a change may have been made by Viewlab or the server that it runs. */
export type Activity = "idle" | "starting" | "running";

export class FileChanges {
  activity: Activity = "idle";
  readonly #watcher: FSWatcher;
  readonly #outputs: string[];
  readonly #files = new Set<string>();
  readonly #folders = new Set<string>();
  /** A hash of each file's content at its last change. A build that rewrites the same content is not a change. */
  readonly #hashes = new Map<string, string>();
  readonly #touched = new Set<string>();
  readonly #heard = new EventTarget();

  /** Changes to `outputs`, which are files or folders, are ignored. */
  constructor(outputs: string[], onError: (error: unknown) => void) {
    this.#outputs = outputs.map((path) => resolve(path));
    const startedAt = Date.now();
    this.#watcher = watch([], {
      alwaysStat: true,
      ignored: (path, stats) => !this.#follows(resolve(path), stats?.isFile() ?? false),
    });
    this.#watcher.on("error", onError).on("all", (event, path, stats) => {
      // The first scan reports every file as added. Only files saved since watching began count as changed.
      const isOld = event === "add" && (stats?.ctimeMs ?? 0) < startedAt;
      if (isOld || event.endsWith("Dir") || this.#mayBeOwn(resolve(path))) return;
      this.#touched.add(resolve(path));
      this.#heard.dispatchEvent(new Event("touch"));
    });
  }

  add({ files, folders }: Watched): void {
    for (const [paths, known] of [
      [files, this.#files],
      [folders, this.#folders],
    ] as const) {
      const fresh = paths.map((path) => resolve(path)).filter((path) => !known.has(path));
      for (const path of fresh) known.add(path);
      this.#watcher.add(fresh);
    }
  }

  /** Waits for files whose content has changed, and resolves with them, or with an empty list once aborted. */
  async next(signal: AbortSignal): Promise<string[]> {
    while (!signal.aborted) {
      if (this.#touched.size === 0) await once(this.#heard, "touch", { signal }).catch(() => {});
      const paths = new Set<string>();
      while (this.#touched.size > 0) {
        for (const path of this.#touched) paths.add(path);
        this.#touched.clear();
        await delay(QUIET_MS);
      }
      const changed: string[] = [];
      for (const path of paths) if (await this.#differs(path)) changed.push(path);
      if (changed.length > 0) return changed;
    }
    return [];
  }

  close(): Promise<void> {
    return this.#watcher.close();
  }

  #follows(path: string, isFile: boolean): boolean {
    if (this.#outputs.some((output) => isWithin(output, path))) return false;
    if ([...this.#files].some((file) => isWithin(path, file))) return true;
    if (isFile && !CODE.test(path) && !DATA.test(basename(path))) return false;
    return [...this.#folders].some(
      (folder) => isWithin(folder, path) && !partsOf(folder, path).some((part) => SKIPPED_FOLDER.test(part)),
    );
  }

  /**
   * Whether the server itself may have made this change. A server that builds when it starts, or keeps its state in a
   * file, must not trigger one run after another.
   */
  #mayBeOwn(path: string): boolean {
    if (this.activity === "idle") return false;
    const isBuilt = [...this.#folders].some((folder) =>
      partsOf(folder, path).some((part) => BUILD_FOLDERS.includes(part)),
    );
    return (this.activity === "starting" && isBuilt) || !(CODE.test(path) || this.#files.has(path));
  }

  async #differs(path: string): Promise<boolean> {
    const content = await readFile(path).catch(() => "");
    const hash = createHash("sha256").update(content).digest("hex");
    const differs = this.#hashes.get(path) !== hash;
    this.#hashes.set(path, hash);
    return differs;
  }
}

export function isWithin(folder: string, path: string): boolean {
  return path === folder || path.startsWith(folder.endsWith(sep) ? folder : folder + sep);
}

function partsOf(folder: string, path: string): string[] {
  return relative(folder, path).split(sep);
}
