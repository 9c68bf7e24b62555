import { mkdir, writeFile } from "node:fs/promises";
import { dirname } from "node:path";
import { styleText } from "node:util";
import { Command, Option } from "commander";
import { runCheck } from "../driver/run-check";
import { formatList, type Paint } from "../report/list";
import { exitCode, type Report } from "../report/report";
import { selectRules } from "../rules/catalogue";
import { about } from "./files";
import { readProfiles } from "./hosts";
import {
  openTarget,
  readChoices,
  repeatable,
  TARGET_HELP,
  withJobOptions,
  type JobOptions,
} from "./job-options";
import { interruption, print, warn } from "./output";
import { StatusLine } from "./status-line";

const REPORTERS = {
  list: formatList,
  json: (report: Report) => `${JSON.stringify(report, null, 2)}\n`,
};

interface Options extends JobOptions {
  rule?: string[];
  host?: string[];
  allowCalls?: boolean;
  allowCall?: string[];
  strict?: boolean;
  reporter: keyof typeof REPORTERS;
  output?: string;
}

export const checkCommand = withJobOptions(new Command("check"))
  .description("run the conformance suite, headless")
  .argument("[target...]", TARGET_HELP)
  .option("--rule <id|family>", "only these rules (repeatable, or comma-separated)", repeatable)
  .option("--host <id|all|file.json>", "check under these host profiles (default: spec)", repeatable)
  .option("--allow-calls", "call tools that are not marked read-only")
  .option("--allow-call <name>", "call this tool though it is not marked read-only (repeatable)", repeatable)
  .option("--strict", "also exit with 1 on a warning or an unknown outcome")
  .addOption(
    new Option("--reporter <name>", "the report's format").choices(Object.keys(REPORTERS)).default("list"),
  )
  .option("--output <file>", "write the report to a file")
  .action(check);

async function check(words: string[], options: Options): Promise<void> {
  const rules = splitLists(options.rule ?? []);
  selectRules(rules);
  const hosts = await readProfiles(splitLists(options.host ?? ["spec"]));
  const choices = await readChoices(options);
  const signal = interruption();
  const { target, upstream } = await openTarget(words, options);

  const status = new StatusLine();
  const report = await runCheck({
    job: { target, choices, rules, hosts, offline: options.offline ?? false },
    upstream,
    signal,
    progress: ({ tool, host, scenario, judged, total }) =>
      status.show(`[${judged}/${total}] ${tool} under ${host}: ${scenario}`),
    consent: async (name) =>
      options.allowCalls ||
      options.allowCall?.includes(name) ||
      status.confirm(`"${name}" may have side effects. Call it?`, signal),
  });
  status.clear();

  process.exitCode = exitCode(report, { strict: options.strict ?? false });
  try {
    await deliver(report, options);
  } finally {
    if (report.aborted) warn(report.aborted);
    if (report.unconsented.length > 0) warn(consentAdvice(report.unconsented));
  }
}

function splitLists(lists: string[]): string[] {
  return lists.flatMap((list) => list.split(",")).map((item) => item.trim());
}

async function deliver(report: Report, { reporter, output }: Options): Promise<void> {
  const paint: Paint = (colour, text) =>
    process.stdout.isTTY && process.stdout.hasColors() ? styleText(colour, text) : text;
  if (output === undefined) return print(REPORTERS[reporter](report, paint));
  // Also to the terminal, and first: the result must not be lost if the file cannot be written.
  if (reporter === "list") await print(formatList(report, paint));
  else process.stderr.write(formatList(report, (_colour, text) => text));
  await about(`--output ${output}`, async () => {
    await mkdir(dirname(output), { recursive: true });
    await writeFile(
      output,
      REPORTERS[reporter](report, (_colour, text) => text),
    );
  });
}

function consentAdvice(names: string[]): string {
  return (
    `Not called, for want of consent: ${names.join(", ")}. Only tools marked readOnlyHint are called unasked.\n` +
    "Allow them all with --allow-calls or one with --allow-call NAME, or supply the result with --result."
  );
}
