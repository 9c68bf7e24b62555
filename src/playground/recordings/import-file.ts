import { refuseOversized } from "../../recording/limits";
import type { ImportReply } from "./import-worker";
import type { Kept } from "./kept";

/** A worker for each file, so that its memory goes with it. */
export async function importFile(file: File): Promise<Kept> {
  refuseOversized("a stream file", file.size);
  const worker = new Worker(new URL("./import-worker.ts", import.meta.url), { type: "module" });
  const reply = await new Promise<ImportReply>((resolve) => {
    worker.onmessage = ({ data }) => resolve(data);
    worker.onerror = () => resolve({ problem: "The importer could not be loaded. Check your connection." });
    worker.postMessage(file);
  });
  worker.terminate();
  if ("problem" in reply) throw new Error(reply.problem);
  return reply.kept;
}
