// Finds source files in a repository. A source map gives only the end of a file's path, but a CI annotation needs the
// whole path from the repository's root.
import { readdirSync, readFileSync, statSync } from "node:fs";
import { join, posix, relative, sep } from "node:path";
import type { Place } from "../trace/place";

const MAX_FILE_BYTES = 32 * 2 ** 20;
const SKIPPED_FOLDER = /^(node_modules$|\.)/;

export class Repository {
  readonly #root: string;
  #files?: string[];

  constructor(root: string) {
    this.#root = root;
  }

  pathOf(file: string): string {
    return relative(this.#root, file).replaceAll(sep, "/");
  }

  /**
   * Finds the file that has the place's file name and has the place's code on its line. If several do, the one whose
   * path ends most like the place's wins, and then the one nearest to `folder`. A tie returns undefined.
   */
  find(place: Place, folder: string): string | undefined {
    if (place.file.split("/").includes("node_modules")) return undefined;
    const [end, near] = [place.file.split("/").toReversed(), this.pathOf(folder).split("/")];
    const name = posix.basename(place.file);
    const [best, second] = (this.#files ??= this.#list(""))
      .filter((path) => posix.basename(path) === name && this.#holds(path, place))
      .map((path) => {
        const parts = path.split("/");
        return { path, alike: sharedStart(parts.toReversed(), end), nearness: sharedStart(parts, near) };
      })
      .sort((one, other) => other.alike - one.alike || other.nearness - one.nearness);
    const isTie = best?.alike === second?.alike && best?.nearness === second?.nearness;
    return isTie ? undefined : best?.path;
  }

  /** Whether the file has the place's code on its line. If the place has no code, its whole path must match. */
  #holds(path: string, { file, line, code, inView }: Place): boolean {
    if (!code) return !inView && (`/${path}`.endsWith(`/${file}`) || file.endsWith(`/${path}`));
    const wanted = (code.before + code.after).replace(/^…|…$/g, "");
    try {
      const whole = join(this.#root, path);
      if (statSync(whole).size > MAX_FILE_BYTES) return false;
      return readFileSync(whole, "utf8").split("\n")[line - 1]?.includes(wanted) ?? false;
    } catch {
      // An unreadable file gets no annotation, but must not stop the report from being written.
      return false;
    }
  }

  #list(folder: string): string[] {
    try {
      return readdirSync(join(this.#root, folder), { withFileTypes: true }).flatMap((entry) => {
        const path = posix.join(folder, entry.name);
        if (entry.isDirectory()) return SKIPPED_FOLDER.test(entry.name) ? [] : this.#list(path);
        return entry.isFile() ? path : [];
      });
    } catch {
      return [];
    }
  }
}

function sharedStart(one: string[], other: string[]): number {
  const differing = one.findIndex((part, index) => part !== other[index]);
  return differing < 0 ? one.length : differing;
}
