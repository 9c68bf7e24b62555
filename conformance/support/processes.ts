// These read /proc, so they need Linux.
import { existsSync, readdirSync, readFileSync } from "node:fs";

function read(path) {
  try {
    return readFileSync(path, "utf8");
  } catch {
    // The process has ended.
    return "";
  }
}

export const isRunning = (pid) => /\) [^Z] /.test(read(`/proc/${pid}/stat`));
export const commandOf = (pid) => read(`/proc/${pid}/cmdline`);

export function descendantsOf(pid) {
  const threads = existsSync(`/proc/${pid}/task`) ? readdirSync(`/proc/${pid}/task`) : [];
  const children = threads.flatMap(
    (thread) => read(`/proc/${pid}/task/${thread}/children`).match(/\d+/g) ?? [],
  );
  return children.flatMap((child) => [Number(child), ...descendantsOf(child)]);
}
