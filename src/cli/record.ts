import { once } from "node:events";
import { existsSync } from "node:fs";
import { access, constants } from "node:fs/promises";
import { join } from "node:path";
import { Command } from "commander";
import { startRecordingProxy } from "../driver/recording-proxy";
import { about, writeAtomically } from "../files/files";
import { makeIgnoredFolder } from "../files/git-ignore";
import { parseBaseUrl } from "../recording/live/apis";
import { describeCall, fileNameFor, serialize, whyNoCalls, type Recording } from "../recording/recording";
import { escapeForTerminal } from "../report/terminal";
import { messageOf } from "../values/error-message";
import { excerpt } from "../values/excerpt";
import { interruption, print, warn } from "./output";
import { parsePort } from "./numbers";

export const recordCommand = new Command("record")
  .description("save the tool calls that a live model streams to your SDK, through a loopback proxy")
  .argument("<upstream>", "the provider's base URL, such as https://api.anthropic.com")
  .option("--port <number>", "listen on this port (default: any free one)", parsePort)
  .option("--output <folder>", "where Recordings go", "viewlab-recordings")
  .showHelpAfterError()
  .action(async (address: string, { port = 0, output }: { port?: number; output: string }) => {
    const upstream = parseBaseUrl(address);
    if (upstream.search) throw new Error("The base URL must have no query. Your SDK's own is passed on.");
    // Git ignores only the generated names, since a Recording that the user has renamed is meant to be kept.
    await makeIgnoredFolder(output, ["/????-??-??T*.recording.json"]);
    await about(output, () => access(output, constants.W_OK));
    const interrupted = once(interruption(), "abort");
    const listener = { onRecording: (recording: Recording) => save(recording, output), onProblem: warn };
    const proxy = await about(`Port ${port}`, () => startRecordingProxy(upstream, port, listener));
    await print(`Set your SDK's base URL to ${proxy.baseUrl}\n`);
    warn(`Requests go to ${upstream.origin}, and Recordings to ${output}. Ctrl-C ends this.`);
    await interrupted;
    await proxy.close();
  });

let savedCount = 0;

async function save(recording: Recording, folder: string): Promise<void> {
  if (recording.calls.length === 0) return warn(whyNoCalls(recording));
  const stamp = new Date().toISOString().slice(0, 19).replaceAll(":", "");
  const path = join(folder, fileNameFor(`${stamp}-${++savedCount}-${recording.calls[0]?.name}`));
  try {
    // Another proxy may be saving to the same folder.
    if (existsSync(path)) throw new Error(`${path} exists.`);
    await writeAtomically(path, serialize(recording));
  } catch (error) {
    // Print the Recording, since the model would not give the same answer again.
    warn(`The Recording could not be saved, so it follows on standard output: ${messageOf(error)}`);
    return print(serialize(recording));
  }
  await print(
    escapeForTerminal(`Saved ${path}: ${excerpt(recording.calls.map(describeCall).join(", "), 300)}\n`),
  );
  if (recording.error) warn(recording.error);
}
