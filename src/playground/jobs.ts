import { refuseOversized } from "../recording/limits";
import { decodeText } from "../recording/text";
import type { Job, Target } from "../targets/job";
import { connectToCommand, type Relay } from "../targets/relay";

export function jobFor(target: Target): Job {
  return { target, choices: {}, rules: [], offline: false };
}

/** What `viewlab open` was given, or on a static host the example. */
export async function firstJob(relay?: Relay): Promise<Job> {
  if (!relay) return jobFor({ kind: "example", name: "mermaid" });
  const command = await connectToCommand(relay, { ping() {}, abort() {} });
  return command.job();
}

export async function fileJob(file: File): Promise<Job> {
  refuseOversized("a View's HTML", file.size);
  const html = decodeText(new Uint8Array(await file.arrayBuffer()));
  return jobFor({ kind: "html", name: file.name, html });
}
