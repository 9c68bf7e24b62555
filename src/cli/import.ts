import { Command, Option } from "commander";
import { readRecording } from "../files/files";
import { heal } from "../recording/heal";
import { PACES, repace, type Pace } from "../recording/pace";
import { serialize, whyNoCalls } from "../recording/recording";
import { hasReader, print, warn } from "./output";

export const importCommand = new Command("import")
  .description("print a provider's stream as a Recording")
  .argument("<file>", "a stream from any supported provider, a HAR, or a Recording")
  .option("--partials", "print the healed arguments instead, a JSON line for each delta")
  .addOption(new Option("--pace <preset>", "cut and time the deltas anew").choices(Object.keys(PACES)))
  .action(async (file: string, { partials, pace }: { partials?: boolean; pace?: Pace }) => {
    const imported = await readRecording(file);
    const recording = pace ? repace(imported, pace) : imported;
    if (recording.calls.length === 0) warn(whyNoCalls(recording));
    else if (recording.error) warn(`The provider reported an error: ${recording.error}`);
    if (!partials) return print(serialize(recording));
    for (const { deltas } of recording.calls) {
      for await (const healed of heal(deltas.map(({ text }) => text))) {
        if (!hasReader()) return;
        await print(`${JSON.stringify(healed)}\n`);
      }
    }
  });
