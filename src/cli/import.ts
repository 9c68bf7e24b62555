import { Command } from "commander";
import { heal } from "../recording/heal";
import { whyNoCalls } from "../recording/import";
import { readRecording } from "./files";
import { print, warn } from "./output";

export const importCommand = new Command("import")
  .description("print a provider's stream as a Recording")
  .argument("<file>", "Anthropic Messages or OpenAI Chat, as server-sent events or JSON lines")
  .option("--partials", "print the healed arguments instead, a JSON line for each delta")
  .action(async (file: string, { partials }: { partials?: boolean }) => {
    const recording = await readRecording(file);
    if (recording.calls.length === 0) warn(whyNoCalls(recording));
    if (!partials) return print(`${JSON.stringify(recording, null, 2)}\n`);
    for (const { deltas } of recording.calls) {
      for await (const healed of heal(deltas.map(({ text }) => text)))
        await print(`${JSON.stringify(healed)}\n`);
    }
  });
