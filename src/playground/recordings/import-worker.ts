// Reads, parses and serializes a stream file off the main thread, because a large file would freeze the page.
import { importRecording } from "../../recording/import";
import { messageOf } from "../../values/error-message";
import { toKept, type KeptRecording } from "./kept";

export type ImportReply = { kept: KeptRecording } | { problem: string };

addEventListener("message", async ({ data: file }: MessageEvent<File>) => {
  let reply: ImportReply;
  try {
    reply = { kept: toKept(file.name, importRecording(new Uint8Array(await file.arrayBuffer()))) };
  } catch (error) {
    reply = { problem: messageOf(error) };
  }
  postMessage(reply);
});
