import { refuseOversized } from "../../recording/limits";
import type { ImportReply } from "./import-worker";
import type { KeptRecording } from "./kept";

/** Each file gets a new worker, so that terminating the worker frees the memory that the import used. */
export async function importFile(file: File): Promise<KeptRecording> {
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
