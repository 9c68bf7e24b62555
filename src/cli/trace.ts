import { Command } from "commander";
import { about, readText } from "../files/files";
import { readSaved } from "../report/read-saved";
import { traceFile } from "../report/saved";
import { formatTrace } from "../report/trace-text";
import { print } from "./output";

export const traceCommand = new Command("trace")
  .description("print a saved Trace as text")
  .argument("<file>", "a Trace, or a Report that holds some")
  .action(async (file: string) => {
    const { trace, report } = await about(file, async () =>
      readSaved(await readText(file, "a Trace or Report")),
    );
    const traces = trace ? [trace] : (report.traces ?? []).map((_each, index) => traceFile(report, index));
    if (traces.length === 0) throw new Error(`${file}: This Report holds no Trace.`);
    await print(traces.map(formatTrace).join("\n"));
  });
